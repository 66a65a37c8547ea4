"""Builds the responses of the routes."""

from collections.abc import Callable
from typing import Any

import orjson
from flask import Response, request

from api.http.etags import client_has, etag
from api.services.adviser import Advice
from api.services.deal import Deal
from api.services.deal_shelf import Outcome
from api.views.board import draw_board
from api.views.deal import describe_deal

JSON = "application/json"
TEXT = "text/plain; charset=utf-8"


def json_answer(value: Any, status: int = 200, content_type: str = JSON) -> Response:
    body = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    return Response(body, status, content_type=content_type)


def personal_answer(value: Any, status: int = 200) -> Response:
    response = json_answer(value, status)
    response.headers["Cache-Control"] = "no-store"
    return response


def empty_answer(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def deal_answer(outcome: Outcome, status: int = 200) -> Response:
    as_text = _wants_text()
    view = describe_deal(outcome.deal, outcome.applied)
    response = _answer(draw_board(view) if as_text else view, status)
    return _tagged(response, etag(outcome.deal, as_text), outcome.replayed)


def advice_answer(advice: Advice, describe: Callable[[Advice], Any]) -> Response:
    return _tagged(json_answer(describe(advice)), etag(advice.deal), advice.replayed)


def read_deal_answer(deal: Deal) -> Response:
    return _unless_unchanged(etag(deal, _wants_text()), lambda: deal_answer(Outcome(deal)))


def read_part_answer(deal: Deal, describe: Callable[[Deal], Any]) -> Response:
    view, tag = describe(deal), etag(deal)
    return _unless_unchanged(tag, lambda: _tagged(_answer(view), tag))


def _answer(view: Any, status: int = 200) -> Response:
    if isinstance(view, str):
        return Response(view, status, content_type=TEXT)
    return json_answer(view, status)


def _unless_unchanged(tag: str, answer: Callable[[], Response]) -> Response:
    return _tagged(empty_answer(304), tag) if client_has(tag) else answer()


def _tagged(response: Response, tag: str, replayed: bool = False) -> Response:
    if replayed:
        response.headers["Idempotent-Replayed"] = "true"
    response.headers.extend(
        (("ETag", tag), ("Cache-Control", "private, no-cache"), ("Vary", "Accept"))
    )
    return response


def _wants_text() -> bool:
    if "text/" not in request.environ.get("HTTP_ACCEPT", "").lower():
        return False
    return request.accept_mimetypes.best_match((JSON, "text/plain", TEXT), JSON) != JSON
