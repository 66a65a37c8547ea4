"""A winning line, packed for keeping: following one needs no new search."""

from collections.abc import Iterable

from engine.history import History
from engine.position import Move, Position


def pack_line(start: Position, solution: Iterable[Move]) -> bytes:
    history = History(start)
    for move in solution:
        history = history.play(move)
    return history.to_bytes()


def known_wins(lines: Iterable[bytes]) -> dict[Position, tuple[Move, ...]]:
    """Each position on these lines, with the shortest way to win from it.

    Every move of such a way leads to a position with a shorter one, so following it cannot circle.
    """
    wins: dict[Position, tuple[Move, ...]] = {}
    for line in filter(None, lines):
        history = History.from_bytes(line)
        rest: tuple[Move, ...] = ()
        for position, move in history.last_moves(history.move_count):
            rest = (move, *rest)
            if position in wins and len(wins[position]) <= len(rest):
                rest = wins[position]
            wins[position] = rest
    return wins
