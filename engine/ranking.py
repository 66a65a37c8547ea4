"""Orders moves by how promising they look, from what a player can see."""

from collections.abc import Iterable

from engine.game import Game
from engine.moves import is_idle, is_safe, splits_run
from engine.position import Move, Position

(
    _SAFE_TO_FOUNDATION,
    _TURNS_CARD_UP,
    _TO_FOUNDATION,
    _EMPTIES_COLUMN,
    _BUILDS,
    _FILLS_COLUMN,
    _DRAW,
    _BREAKS_RUN,
    _IDLE,
) = range(9)


def best_first(game: Game, position: Position, moves: Iterable[Move]) -> list[Move]:
    """Ties go to the column with more face-down cards, then to the longer run."""
    face_down = position.face_down
    return sorted(
        moves, key=lambda move: (_tier(game, position, move), -face_down[move.source], -move.size)
    )


def _tier(game: Game, position: Position, move: Move) -> int:
    source, target, size = move
    if source == game.table.stock:
        return _DRAW
    if target in game.table.foundations:
        safe = is_safe(game, position, position.piles[source][-1])
        return _SAFE_TO_FOUNDATION if safe else _TO_FOUNDATION
    if is_idle(game, position, move):
        return _IDLE
    if position.turns_card_up(move):
        return _TURNS_CARD_UP
    from_column = source != game.table.waste
    if position.piles[target]:
        return _EMPTIES_COLUMN if from_column and len(position.piles[source]) == size else _BUILDS
    return _BREAKS_RUN if from_column and splits_run(position, move) else _FILLS_COLUMN
