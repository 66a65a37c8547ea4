from functools import partial

from flask import Blueprint, Response, request

from api import limits
from api.http.answers import deal_answer, empty_answer, read_deal_answer, read_part_answer
from api.http.body import checked, read_json
from api.http.client_address import client_address
from api.http.context import services
from api.http.etags import required_revisions
from api.http.writes import retry_key
from api.schemas.new_deal import NewDeal
from api.schemas.play import WriteRequest
from api.services.deals import Conditions
from api.views.deal import describe_history, describe_legal_moves

routes = Blueprint("deals", __name__, url_prefix="/v1/deals")

_NEW_DEAL = NewDeal()
_WRITE = WriteRequest()


@routes.post("")
def create_deal() -> Response:
    fields = read_json()
    body = checked(_NEW_DEAL, fields)
    key = retry_key("create", fields, limits.OPEN_DEAL_KEY_CHARACTERS)
    admit = partial(services().deal_limit.admit, client_address())
    outcome = services().deals.create(body["game"], body.get("seed"), key, admit)
    response = deal_answer(outcome, 201)
    response.location = f"{request.script_root}/v1/deals/{outcome.deal.id}"
    return response


@routes.get("/<id>")
def get_deal(id: str) -> Response:
    return read_deal_answer(services().deals.get(id))


@routes.delete("/<id>")
def delete_deal(id: str) -> Response:
    version = checked(_WRITE, read_json()).get("version")
    services().deals.delete(id, Conditions(version, required_revisions()))
    return empty_answer()


@routes.get("/<id>/moves")
def list_legal_moves(id: str) -> Response:
    return read_part_answer(services().deals.get(id), describe_legal_moves)


@routes.get("/<id>/history")
def get_history(id: str) -> Response:
    return read_part_answer(services().deals.get(id), describe_history)
