"""The move to suggest when no win is known."""

from engine.game import Game
from engine.history import History
from engine.moves import legal_moves
from engine.outcome import way_forward
from engine.position import Move
from engine.ranking import best_first

_MEMORY_MOVES = 200


def best_guess(game: Game, history: History) -> Move | None:
    """The most promising move that does not go back on earlier ones. None if lost or stuck."""
    position = history.position
    forward = way_forward(game, position)
    if forward is None:
        return None
    if len(forward) > 1:
        return forward[0]
    recent = history.last_moves(min(history.move_count, _MEMORY_MOVES))
    seen = {position.unordered(), *(earlier.unordered() for earlier, _ in recent)}
    moves = best_first(game, position, legal_moves(game, position))
    fresh = (move for move in moves if position.after(move).unordered() not in seen)
    return next(fresh, moves[0])
