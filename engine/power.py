"""Spells out a power move as the single-card moves that it stands for."""

from collections.abc import Iterator

from engine.game import Game
from engine.position import Move, Position


def power_steps(game: Game, position: Position, move: Move) -> list[Move]:
    """The steps of a legal move; none unless it is a power move."""
    if move.size == 1 or game.moves_whole_runs:
        return []
    spare = [
        pile for pile in game.table.columns if not position.piles[pile] and pile != move.target
    ]
    return list(_steps(move.source, move.target, move.size, spare))


def _steps(source: int, target: int, size: int, spare: list[int]) -> Iterator[Move]:
    if size == 1:
        yield Move(source, target)
        return
    # Parked cards move twice, so park no more than the other spare columns leave over.
    parking, *others = spare
    parked = max(1, size - (1 << len(others)))
    yield from _steps(source, parking, parked, others)
    yield from _steps(source, target, size - parked, others)
    yield from _steps(parking, target, parked, others)
