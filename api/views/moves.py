"""Moves, as clients get them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from engine.cards import CODES
from engine.game import Game
from engine.history import History
from engine.moves import is_idle
from engine.notation import format_move
from engine.position import Move, Position
from engine.power import power_steps
from engine.table import Table


def describe_move(game: Game, position: Position, move: Move) -> dict[str, Any]:
    table = game.table
    view = _named(table, move).copy()
    if move.source != table.stock:
        view["card"] = CODES[position.piles[move.source][-move.size]]
    view["idle"] = is_idle(game, position, move)
    return view


@cache
def _named(table: Table, move: Move) -> dict[str, Any]:
    """The part that no position changes. A table has a few thousand such moves at most."""
    return {
        "move": format_move(table, move),
        "from": table.names[move.source],
        "to": table.names[move.target],
        "count": move.size,
    }


def describe_moves(game: Game, position: Position, moves: Iterable[Move]) -> list[dict[str, Any]]:
    return [describe_move(game, position, move) for move in moves]


def describe_played(game: Game, history: History, count: int) -> list[dict[str, Any]]:
    """The last `count` moves that lead to the position, oldest first."""
    views = []
    for position, move in history.last_moves(count):
        view = describe_move(game, position, move)
        if steps := power_steps(game, position, move):
            view["steps"] = [_named(game.table, step)["move"] for step in steps]
        views.append(view)
    return views[::-1]
