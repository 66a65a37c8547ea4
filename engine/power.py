"""Spells out a power move as the single-card moves that it stands for."""

from functools import lru_cache

from engine.game import Game
from engine.position import Move, Position


def power_steps(game: Game, position: Position, move: Move) -> tuple[Move, ...]:
    """The steps of a legal move; none unless it is a power move."""
    if move.size == 1 or game.moves_whole_runs:
        return ()
    empty = (pile for pile in game.table.columns if not position.piles[pile])
    return _steps(*move, tuple(pile for pile in empty if pile != move.target))


# A history can hold ten thousand power moves of some fifty steps each.
@lru_cache(maxsize=1024)
def _steps(source: int, target: int, size: int, spare: tuple[int, ...]) -> tuple[Move, ...]:
    if size == 1:
        return (Move(source, target),)
    # Parked cards move twice, so park no more than the other spare columns leave over.
    parking, others = spare[0], spare[1:]
    parked = max(1, size - (1 << len(others)))
    return (
        *_steps(source, parking, parked, others),
        *_steps(source, target, size - parked, others),
        *_steps(parking, target, parked, others),
    )
