from flask import Blueprint, Response, request

from api.http.answers import deal_answer, empty_answer, read_deal_answer, read_part_answer
from api.http.body import checked, read_json
from api.http.context import services
from api.http.writes import read_write
from api.schemas.new_deal import NewDeal
from api.schemas.play import WriteRequest
from api.views.deal import describe_history, describe_legal_moves

routes = Blueprint("deals", __name__, url_prefix="/v1/deals")

_NEW_DEAL = NewDeal()
_WRITE = WriteRequest()


@routes.post("")
def create_deal() -> Response:
    body = checked(_NEW_DEAL, read_json())
    outcome = services().deals.create(body["game"], body.get("seed"))
    response = deal_answer(outcome, 201)
    response.location = f"{request.script_root}/v1/deals/{outcome.deal.id}"
    return response


@routes.get("/<id>")
def get_deal(id: str) -> Response:
    return read_deal_answer(services().deals.get(id))


@routes.delete("/<id>")
def delete_deal(id: str) -> Response:
    _, conditions = read_write(_WRITE)
    services().deals.delete(id, conditions)
    return empty_answer()


@routes.get("/<id>/moves")
def list_legal_moves(id: str) -> Response:
    return read_part_answer(services().deals.get(id), describe_legal_moves)


@routes.get("/<id>/history")
def get_history(id: str) -> Response:
    return read_part_answer(services().deals.get(id), describe_history)
