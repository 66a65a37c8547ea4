"""How a game ends: won, or stuck among idle moves. It is lost when no legal move is left."""

from collections import deque
from collections.abc import Sequence

from engine.cards import KING
from engine.game import Game
from engine.moves import is_idle, legal_moves
from engine.position import Move, Position


def is_won(game: Game, position: Position) -> bool:
    return all(len(position.piles[pile]) == KING for pile in game.table.foundations)


def is_stuck(game: Game, position: Position, moves: Sequence[Move]) -> bool:
    """Whether `moves`, the legal ones, are all idle and lead only to more of the same."""
    return (
        bool(moves)
        and all(is_idle(game, position, move) for move in moves)
        and way_forward(game, position) is None
    )


def way_forward(game: Game, position: Position) -> list[Move] | None:
    """The fewest idle moves that open a move which is not idle, followed by that move."""
    seen = {position.unordered()}
    queue: deque[tuple[Position, list[Move]]] = deque([(position, [])])
    while queue:
        current, path = queue.popleft()
        for move in legal_moves(game, current):
            if not is_idle(game, current, move):
                return [*path, move]
            following = current.after(move)
            if (key := following.unordered()) not in seen:
                seen.add(key)
                queue.append((following, [*path, move]))
    return None
