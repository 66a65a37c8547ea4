"""Hints and analyses. They see the face-down cards, so the deal is marked before they answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from api.services.caller import Caller
from api.services.deal import Deal
from api.services.deal_shelf import Conditions, DealShelf
from api.services.retry import attempts
from api.services.solver import Finding, Solver
from engine.position import Move
from engine.solver.lines import known_wins
from engine.solver.search import Verdict


class Advice(NamedTuple):
    searched: Deal
    """The deal that the advice is about. Another request may have changed it since."""
    current: Deal
    verdict: Verdict
    solution: tuple[Move, ...]
    undo_steps: int | None


@dataclass(frozen=True)
class Adviser:
    shelf: DealShelf
    solver: Solver
    clock: Callable[[], float]

    def advise(
        self, kind: str, deal_id: str, caller: Caller, conditions: Conditions, seconds: float
    ) -> Advice:
        deal, _ = self.shelf.open(deal_id, caller)
        self.shelf.check_in_play(deal, conditions)
        position = deal.history.position
        if solution := known_wins(deal.lines).get(position, ()):
            finding = Finding(Verdict.WINNABLE)
        else:
            finding = self.solver.search(kind, deal, seconds, caller)
            solution = known_wins([finding.line]).get(position, ())
        if deal.assisted and not finding.line:
            self.shelf.confirm(deal)
            current = deal
        else:
            current = self._mark(deal, finding.line, caller, conditions)
        return Advice(deal, current, finding.verdict, solution, finding.undo_steps)

    def _mark(self, searched: Deal, line: bytes, caller: Caller, conditions: Conditions) -> Deal:
        for _ in attempts():
            deal, _note = self.shelf.open(searched.id, caller)
            self.shelf.check_in_play(deal, conditions)
            deal.assisted = True
            # A line that the player may be following is not given up for one that lags behind.
            if line and (deal.version == searched.version or not deal.latest_line):
                deal.latest_line = line
            if self.shelf.save(deal, self.clock()):
                break
        return deal
