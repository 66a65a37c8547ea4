"""The solver, autoplay and `stuck` all take shortcuts. A search that takes none judges them."""

from functools import cache, reduce
from random import Random

import pytest

from engine.autoplay import autoplay
from engine.games.astrocyte import Astrocyte
from engine.games.castles_in_spain import CastlesInSpain
from engine.layout.writing import write_layout
from engine.moves import is_idle, legal_moves
from engine.outcome import is_stuck
from engine.position import Position
from engine.solver.search import Budget, Verdict
from engine.solver.solve import solve
from engine.table import Table
from tests.engine.solver.brute_force import can_win, late_position, played_on

MOST_POSITIONS = 200


def narrow_castles():
    """Fewer columns make every empty one count, in positions small enough to search in full."""
    game = CastlesInSpain()
    game.table = Table(5, has_stock=False)
    return game


# The game, how many cards are left in play, and how many positions to judge.
CASES = {
    "castles": (CastlesInSpain(), range(22, 33), 500),
    "castles-narrow": (narrow_castles(), range(10, 19), 1000),
    "when_blocked": (Astrocyte(draw="when_blocked"), range(12, 20), 1250),
    "any_time": (Astrocyte(draw="any_time"), range(12, 19), 1250),
}

pytestmark = pytest.mark.parametrize("case", CASES)


@cache
def judged(case):
    """The game, and its positions, each with whether it can be won."""
    game, cards_left, count = CASES[case]
    random = Random(case)
    verdicts = {}
    while len(verdicts) < count:
        position = late_position(game, random, random.choice(cards_left))
        if (winnable := can_win(game, position, MOST_POSITIONS)) is not None:
            verdicts[position] = winnable
    return game, verdicts


def test_the_solver_never_disagrees(case):
    game, verdicts = judged(case)
    assert 0.15 < sum(verdicts.values()) / len(verdicts) < 0.85
    for position, winnable in verdicts.items():
        expected = Verdict.WINNABLE if winnable else Verdict.UNWINNABLE
        verdict = solve(game, position, Budget(positions=1_000_000)).verdict
        assert verdict is expected, write_layout(game, position)


def test_autoplay_never_spoils_a_win(case):
    game, verdicts = judged(case)
    tried = 0
    for position, winnable in verdicts.items():
        if winnable and (moves := autoplay(game, position)):
            after = reduce(Position.after, moves, position)
            assert can_win(game, after, 100_000), write_layout(game, position)
            tried += 1
    assert tried > len(verdicts) / 10


def test_a_winnable_position_is_never_stuck(case):
    game, verdicts = judged(case)
    random = Random(case)
    stuck = only_looks_stuck = 0
    for start in verdicts:
        position = played_on(game, random, start, steps=20)
        moves = legal_moves(game, position)
        if is_stuck(game, position, moves):
            assert can_win(game, position, 100_000) is False, write_layout(game, position)
            stuck += 1
        elif moves and all(is_idle(game, position, move) for move in moves):
            only_looks_stuck += bool(can_win(game, position, MOST_POSITIONS))
    assert stuck >= 10
    assert only_looks_stuck >= 1
