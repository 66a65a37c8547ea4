from functools import partial

from flask import Blueprint, Response

from api.http.answers import deal_answer
from api.http.context import services
from api.http.writes import read_write
from api.schemas.play import PlayRequest, StepsRequest, WriteRequest, pile_pointers
from api.services import actions
from api.services.deals import Conditions

routes = Blueprint("play", __name__, url_prefix="/v1/deals/<id>")

_PLAY = PlayRequest()
_STEPS = StepsRequest()
_WRITE = WriteRequest()


@routes.post("/moves")
def play_moves(id: str) -> Response:
    body, conditions = read_write(_PLAY)
    if "moves" in body:
        return _change(id, conditions, partial(actions.play_batch, body["moves"]))
    return _change(id, conditions, partial(actions.play, body["request"], pile_pointers(body)))


@routes.post("/undo")
def undo(id: str) -> Response:
    body, conditions = read_write(_STEPS)
    return _change(id, conditions, partial(actions.undo, body["steps"]))


@routes.post("/redo")
def redo(id: str) -> Response:
    body, conditions = read_write(_STEPS)
    return _change(id, conditions, partial(actions.redo, body["steps"]))


@routes.post("/restart")
def restart(id: str) -> Response:
    _, conditions = read_write(_WRITE)
    return _change(id, conditions, actions.restart)


@routes.post("/resign")
def resign(id: str) -> Response:
    _, conditions = read_write(_WRITE)
    return _change(id, conditions, actions.resign)


@routes.post("/autoplay")
def autoplay(id: str) -> Response:
    _, conditions = read_write(_WRITE)
    return _change(id, conditions, actions.autoplay)


def _change(deal_id: str, conditions: Conditions, action: actions.Action) -> Response:
    return deal_answer(services().deals.change(deal_id, conditions, action))
