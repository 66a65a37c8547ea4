"""Runs a game's search, and lets no solution out that the plain rules have not replayed."""

from collections.abc import Callable, Sequence

from engine.game import Game
from engine.games.astrocyte import Astrocyte
from engine.games.castles_in_spain import CastlesInSpain
from engine.legality import refusal
from engine.outcome import is_won
from engine.position import Move, Position
from engine.solver.astrocyte.search import search as search_astrocyte
from engine.solver.castles.search import search as search_castles
from engine.solver.search import Budget, Result, Verdict

_SEARCHES: dict[type[Game], Callable[[Game, Position, Budget], Result]] = {
    CastlesInSpain: search_castles,
    Astrocyte: search_astrocyte,
}


class FalseSolutionError(Exception):
    """A fault in a search, never in its input."""


def has_solver(game: Game) -> bool:
    return type(game) in _SEARCHES


def is_compiled() -> bool:
    return not hasattr(search_castles, "__code__")


def solve(game: Game, position: Position, budget: Budget) -> Result:
    """Sees the face-down cards."""
    if not has_solver(game):
        return Result(Verdict.UNKNOWN)
    result = _SEARCHES[type(game)](game, position, budget)
    if result.verdict is Verdict.WINNABLE:
        _replay(game, position, result.solution)
    return result


def _replay(game: Game, position: Position, solution: Sequence[Move]) -> None:
    for index, move in enumerate(solution):
        if error := refusal(game, position, move):
            raise FalseSolutionError(f"move {index} breaks the rule {error.reason}")
        position = position.after(move)
    if not is_won(game, position):
        raise FalseSolutionError("the moves do not win")
