"""Creates deals."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from api.metrics import Metrics
from api.services.caller import Caller
from api.services.deal import Deal
from api.services.deal_shelf import DealShelf, Outcome
from api.services.idempotency import CREATION, RetryKey
from api.services.rate_limits import RateLimit
from api.services.retry import attempts
from api.services.solver import Solver
from api.solving.jobs import new_seed
from engine.game import Game
from engine.history import History
from engine.position import Position


@dataclass(frozen=True)
class Order:
    """At most one of the fields after `game` says where the cards come from."""

    game: Game
    seed: str | None = None
    layout: Position | None = None
    winnable: bool = False


@dataclass(frozen=True)
class Dealer:
    shelf: DealShelf
    solver: Solver
    limit: RateLimit
    clock: Callable[[], float]
    metrics: Metrics

    def create(self, order: Order, caller: Caller, key: RetryKey | None) -> Outcome:
        for _ in attempts():
            deal_id = key.deal_id() if key else secrets.token_hex(16)
            if key and (found := self.shelf.find(deal_id, CREATION)):
                return self.shelf.replay(found[0], key, found[1] or b"")
            self.limit.admit(caller)
            deal = self._deal(deal_id, order, caller)
            receipt = key and key.receipt(0, None)._replace(name=CREATION)
            if self.shelf.save(deal, deal.created_at, receipt):
                break
        self.metrics.deals.labels(order.game.id).inc()
        return Outcome(deal)

    def _deal(self, deal_id: str, order: Order, caller: Caller) -> Deal:
        game = order.game
        if order.layout:
            deal = Deal(deal_id, game, History(order.layout), None, False, self.clock())
            deal.finished_at = deal.created_at if deal.is_won else None
            return deal
        if order.winnable:
            seed, line = self.solver.winnable_seed(game, caller)
        else:
            seed, line = order.seed or new_seed(), b""
        history = History(game.deal(seed))
        return Deal(deal_id, game, history, seed, not order.seed, self.clock(), opening_line=line)
