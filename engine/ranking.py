"""Orders moves by how promising they look, from what a player can see."""

from collections.abc import Iterable
from typing import Final

from engine.game import Game
from engine.moves import is_idle, is_safe, splits_run
from engine.position import Move, Position

_SAFE_TO_FOUNDATION: Final = 0
_TURNS_CARD_UP: Final = 1
_TO_FOUNDATION: Final = 2
_EMPTIES_COLUMN: Final = 3
_BUILDS: Final = 4
_FILLS_COLUMN: Final = 5
_DRAW: Final = 6
_BREAKS_RUN: Final = 7
_IDLE: Final = 8


def best_first(game: Game, position: Position, moves: Iterable[Move]) -> list[Move]:
    """Ties go to the column with more face-down cards, then to the longer run."""
    return sorted(moves, key=lambda move: _order(game, position, move))


def _order(game: Game, position: Position, move: Move) -> int:
    # One number sorts faster than a tuple. No count of cards reaches 64.
    return (_tier(game, position, move) * 64 - position.face_down[move.source]) * 64 - move.size


def _tier(game: Game, position: Position, move: Move) -> int:
    source, target, size = move
    table = game.table
    if source == table.stock:
        return _DRAW
    if table.is_foundation(target):
        safe = is_safe(game, position, position.piles[source][-1])
        return _SAFE_TO_FOUNDATION if safe else _TO_FOUNDATION
    if is_idle(game, position, move):
        return _IDLE
    if position.face_down[source] and position.turns_card_up(move):
        return _TURNS_CARD_UP
    from_column = table.is_column(source)
    if position.piles[target]:
        return _EMPTIES_COLUMN if from_column and len(position.piles[source]) == size else _BUILDS
    return _BREAKS_RUN if from_column and splits_run(position, move) else _FILLS_COLUMN
