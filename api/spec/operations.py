"""The words and examples of each operation, by the name of its view."""

from functools import partial
from typing import Any

from marshmallow import Schema

from api.problems import Code
from api.schemas import answers
from api.schemas.new_deal import NewDeal
from api.schemas.play import PlayRequest, StepsRequest, WriteRequest
from api.services import actions
from api.services.deals import Outcome
from api.spec.examples import FIRST_MOVE, GAME, SEED, played
from api.spec.operation import Answer, Operation
from api.views.board import draw_board
from api.views.deal import describe_deal, describe_history, describe_legal_moves
from api.views.games import describe_game
from engine.games import GAMES

BODY_ERRORS = (Code.MALFORMED_REQUEST, Code.REQUEST_TOO_LARGE, Code.INVALID_REQUEST)
DEAL_ERRORS = (Code.DEAL_NOT_FOUND, Code.NOT_FOUND, Code.STORE_UNAVAILABLE)
_NOT_MODIFIED = Answer("The deal still has the ETag in `If-None-Match`.", headers=("ETag",))


def describe_operations() -> dict[str, Operation]:
    return {**_games(), **_deals(), **_play(), **_service()}


def deal_answer(description: str, outcome: Outcome, *headers: str) -> Answer:
    view = describe_deal(outcome.deal, outcome.applied)
    return Answer(
        description, answers.Deal, view, {"text/plain": draw_board(view)}, ("ETag", *headers)
    )


def _games() -> dict[str, Operation]:
    games = [describe_game(game) for game in GAMES.values()]
    return {
        "list_games": Operation(
            "Games",
            "List the games",
            "Every game, with its rules in words and its options.",
            {200: Answer("The games.", answers.GameList, {"games": games})},
        ),
        "get_game": Operation(
            "Games",
            "Read a game",
            "One game, with its rules in words and its options.",
            {200: Answer("The game.", answers.Game, describe_game(GAMES[GAME]))},
            errors=(Code.NOT_FOUND,),
        ),
    }


def _deals() -> dict[str, Operation]:
    moved = played(FIRST_MOVE).deal
    return {
        "create_deal": Operation(
            "Deals",
            "Deal a game",
            "Deals a new table. Without a `seed` the server picks one; in a game with face-down "
            "cards it withholds that seed until the deal is won or resigned.",
            {201: deal_answer("The new deal.", played(), "Location", "Idempotent-Replayed")},
            errors=(
                *BODY_ERRORS,
                Code.IDEMPOTENCY_KEY_REUSED,
                Code.RATE_LIMITED,
                Code.STORE_UNAVAILABLE,
            ),
            headers=("Idempotency-Key",),
            body=NewDeal,
            body_required=True,
            body_examples={
                "from a seed": {"game": GAME, "seed": SEED},
                "at random": {"game": "castles-in-spain"},
                "with an option": {"game": GAME, "options": {"draw": "any_time"}},
            },
        ),
        "get_deal": _read(
            "Read a deal",
            "The deal as it stands. With `Accept: text/plain` this and every other route that "
            "answers with the deal draws it as a board.",
            deal_answer("The deal.", played()),
        ),
        "delete_deal": Operation(
            "Deals",
            "Delete a deal",
            "Removes the deal for good. Like any write, it may carry `version` in a JSON body.",
            {204: Answer("The deal is gone.")},
            errors=(*BODY_ERRORS, *DEAL_ERRORS, Code.VERSION_CONFLICT),
            headers=("If-Match",),
        ),
        "list_legal_moves": _read(
            "List the legal moves",
            "The deal's `legal_moves` alone. A move is accepted exactly when it is listed.",
            Answer("The moves.", answers.LegalMoves, describe_legal_moves(moved), {}, ("ETag",)),
        ),
        "get_history": _read(
            "List the moves so far",
            "The moves that lead from the start to the current position.",
            Answer("The moves.", answers.History, describe_history(moved), {}, ("ETag",)),
        ),
    }


def _play() -> dict[str, Operation]:
    undo_one = partial(actions.undo, 1)
    steps = {"one move": {}, "several": {"steps": 3}}
    return {
        "play_moves": _write(
            "Make a move, or a batch",
            "A batch is made whole or not at all, raises `version` by one, and is undone move by "
            "move. While the seed is withheld, a batch must end at any move that turns a card up.",
            played(FIRST_MOVE),
            (Code.ILLEGAL_MOVE, Code.HISTORY_FULL),
            PlayRequest,
            {
                "in notation": {"move": "t7-t4"},
                "by piles": {"from": "t7", "to": "t4", "count": 1, "version": 0},
                "by card": {"card": "5D", "to": "t4"},
                "a batch": {"moves": ["t2-t7", "t7-t4x2"]},
            },
        ),
        "undo": _write(
            "Undo",
            "Takes moves back, turning any card that they revealed face down again.",
            played(FIRST_MOVE, undo_one),
            (Code.NOTHING_TO_UNDO, Code.HISTORY_FULL),
            StepsRequest,
            steps,
        ),
        "redo": _write(
            "Redo",
            "Makes undone moves again. A new move clears what could be redone.",
            played(FIRST_MOVE, undo_one, partial(actions.redo, 1)),
            (Code.NOTHING_TO_REDO, Code.HISTORY_FULL),
            StepsRequest,
            steps,
        ),
        "restart": _write(
            "Restart",
            "Undoes every move. They can all be redone.",
            played(FIRST_MOVE, actions.restart),
            (Code.NOTHING_TO_UNDO, Code.HISTORY_FULL),
        ),
        "resign": _write(
            "Resign",
            "Ends the deal for good.",
            played(FIRST_MOVE, actions.resign),
            (),
        ),
        "autoplay": _write(
            "Send up the safe cards",
            "Plays every card that cannot be needed again to its foundation, and wins the deal "
            "if `can_finish`. With nothing to play, `applied` is empty and `version` stays.",
            played(actions.autoplay),
            (Code.HISTORY_FULL,),
        ),
    }


def _service() -> dict[str, Operation]:
    ok = {200: Answer("All is well.", answers.Health, {"status": "ok"})}
    return {
        "check_health": Operation(
            "Service",
            "Check the process",
            "Answers while the process is up, store or no store.",
            ok,
        ),
        "check_readiness": Operation(
            "Service",
            "Check the store",
            "Answers 200 while the store does.",
            ok,
            errors=(Code.STORE_UNAVAILABLE,),
        ),
        "get_metrics": Operation(
            "Service",
            "Read the metrics",
            "Prometheus metrics of this replica's workers. Keep this route off the internet.",
            {200: Answer("The metrics.", text={"text/plain": "solitaire_replays_total 0.0\n"})},
        ),
        "get_spec_yaml": Operation(
            "Service",
            "Read this spec as YAML",
            "The OpenAPI 3.1 document of the running server.",
            {
                200: Answer(
                    "The spec.", answers.Spec, {"openapi": "3.1.0"}, media_type="application/yaml"
                )
            },
        ),
        "get_spec_json": Operation(
            "Service",
            "Read this spec as JSON",
            "The OpenAPI 3.1 document of the running server.",
            {200: Answer("The spec.", answers.Spec, {"openapi": "3.1.0"})},
        ),
        "get_docs": Operation(
            "Service",
            "Browse the reference",
            "This spec as a page that can send requests. It needs no internet.",
            {200: Answer("The page.", text={"text/html": "<!doctype html>\n"})},
        ),
    }


def _read(summary: str, description: str, answer: Answer) -> Operation:
    return Operation(
        "Deals",
        summary,
        description,
        {200: answer, 304: _NOT_MODIFIED},
        errors=DEAL_ERRORS,
        headers=("If-None-Match",),
    )


def _write(
    summary: str,
    description: str,
    outcome: Outcome,
    errors: tuple[Code, ...],
    body: type[Schema] = WriteRequest,
    examples: dict[str, Any] | None = None,
) -> Operation:
    return Operation(
        "Play",
        summary,
        description,
        {200: deal_answer("The deal afterwards.", outcome, "Idempotent-Replayed")},
        errors=(
            *BODY_ERRORS,
            *DEAL_ERRORS,
            *errors,
            Code.DEAL_OVER,
            Code.VERSION_CONFLICT,
            Code.IDEMPOTENCY_KEY_REUSED,
        ),
        body=body,
        body_required=body is PlayRequest,
        body_examples=examples or {"whatever the version": {}, "at a version": {"version": 1}},
        headers=("Idempotency-Key", "If-Match"),
    )
