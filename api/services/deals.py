"""Reads, changes and deletes deals, one atomic write at a time."""

from collections.abc import Callable

from api.metrics import Metrics
from api.services.actions import Action
from api.services.caller import Caller
from api.services.deal import Deal
from api.services.deal_shelf import Conditions, DealShelf, Outcome
from api.services.retry import attempts


class Deals:
    def __init__(self, shelf: DealShelf, clock: Callable[[], float], metrics: Metrics) -> None:
        self._shelf = shelf
        self._clock = clock
        self._metrics = metrics

    def get(self, deal_id: str, caller: Caller) -> Deal:
        return self._shelf.open(deal_id, caller)[0]

    def change(
        self, deal_id: str, caller: Caller, conditions: Conditions, action: Action
    ) -> Outcome:
        key = conditions.key
        for _ in attempts():
            deal, note = self._shelf.open(deal_id, caller, key and key.receipt_name)
            if key and note:
                return self._shelf.replay(deal, key, note)
            self._shelf.check_in_play(deal, conditions)
            version, now = deal.version, self._clock()
            applied = action(deal, now)
            # Even a request that changed nothing keeps its key, or a late repeat of it might act.
            if deal.version == version and not key:
                break
            if self._shelf.save(deal, now, key and key.receipt(deal.version, applied)):
                break
        if applied:
            self._metrics.moves.labels(deal.game.id).inc(applied)
        return Outcome(deal, applied)

    def delete(self, deal_id: str, caller: Caller, conditions: Conditions) -> None:
        for _ in attempts():
            deal = self.get(deal_id, caller)
            self._shelf.check(deal, conditions)
            if self._shelf.remove(deal):
                return
