"""The deal object. Built directly: dumping it through marshmallow would cost ten times more."""

from datetime import datetime, timedelta
from typing import Any

from api.problems import layout_withheld
from api.services.deal import Deal
from api.views.moves import describe_moves, describe_played
from engine.autoplay import can_finish
from engine.cards import CODES
from engine.game import Game
from engine.layout.writing import write_layout
from engine.moves import legal_moves
from engine.outcome import is_stuck
from engine.position import Move, Position
from engine.ranking import best_first
from engine.shuffle import seed_hash

_EPOCH = datetime(1970, 1, 1)


def describe_deal(deal: Deal, applied: int | None = None) -> dict[str, Any]:
    game, history = deal.game, deal.history
    position = history.position
    moves = _open_moves(deal)
    in_play = not deal.is_final
    view = _facts(deal, moves)
    if deal.seed is not None:
        if not deal.seed_is_withheld:
            view["seed"] = deal.seed
        view["seed_hash"] = seed_hash(deal.seed)
    view |= {
        "stuck": is_stuck(game, position, moves),
        "can_undo": in_play and history.move_count > 0,
        "can_redo": in_play and history.redo_count > 0,
        "can_finish": _reaches_foundation(game, moves) and can_finish(game, position),
        "piles": _describe_piles(game, position),
        "legal_moves": describe_moves(game, position, moves),
    }
    if applied is not None:
        view["applied"] = describe_played(game, history, applied)
    return view


def summarise_deal(deal: Deal) -> dict[str, Any]:
    piles = deal.history.position.piles
    return _facts(deal, None) | {
        "foundation_cards": sum(len(piles[pile]) for pile in deal.game.table.foundations),
        "updated_at": timestamp(deal.updated_at or deal.created_at),
    }


def describe_legal_moves(deal: Deal) -> dict[str, Any]:
    moves = describe_moves(deal.game, deal.history.position, _open_moves(deal))
    return {"version": deal.version, "legal_moves": moves}


def describe_history(deal: Deal) -> dict[str, Any]:
    moves = describe_played(deal.game, deal.history, deal.history.move_count)
    return {"version": deal.version, "moves": moves}


def describe_layout(deal: Deal) -> str:
    """Shows the face-down cards, which is no secret once the seed is none."""
    if deal.seed_is_withheld:
        raise layout_withheld()
    return write_layout(deal.game, deal.history.position)


def timestamp(seconds: float) -> str:
    return (_EPOCH + timedelta(0, int(seconds))).isoformat() + "Z"


def _open_moves(deal: Deal) -> list[Move]:
    if deal.is_final:
        return []
    position = deal.history.position
    return best_first(deal.game, position, legal_moves(deal.game, position))


def _reaches_foundation(game: Game, moves: list[Move]) -> bool:
    return any(game.table.is_foundation(move.target) for move in moves)


def _facts(deal: Deal, moves: list[Move] | None) -> dict[str, Any]:
    view = {
        "id": deal.id,
        "game": deal.game.id,
        "options": deal.game.chosen,
        "version": deal.version,
        "status": deal.status(moves),
        "move_count": deal.history.move_count,
        "moves_made": deal.moves_made,
        "assisted": deal.assisted,
        "created_at": timestamp(deal.created_at),
    }
    if deal.expires_at is not None:
        view["expires_at"] = timestamp(deal.expires_at)
    if deal.finished_at is not None:
        view |= {"finished_at": timestamp(deal.finished_at), "seconds": deal.seconds}
    if (closes_at := deal.closes_at) is not None:
        view |= {"daily_date": deal.daily_date, "closes_at": timestamp(closes_at)}
    return view


def _describe_piles(game: Game, position: Position) -> list[dict[str, Any]]:
    """Face-down cards appear only as a count."""
    table = game.table
    return [
        {"id": name, "kind": kind, "face_down": hidden, "cards": [CODES[c] for c in cards[hidden:]]}
        for name, kind, cards, hidden in zip(table.names, table.kinds, *position, strict=True)
    ]
