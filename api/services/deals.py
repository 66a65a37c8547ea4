"""Creates, reads, changes and deletes deals, one atomic write at a time."""

import re
import secrets
from collections.abc import Callable, Collection
from typing import NamedTuple

from api.problems import deal_not_found, deal_over, version_conflict
from api.services.actions import Action
from api.services.deal import Deal
from api.services.deal_record import deal_key, decode_deal, encode_deal
from api.services.retry import attempts
from api.stores.base import Store
from engine.game import Game
from engine.history import History

_DEAL_ID = re.compile("[0-9a-f]{32}")


class Conditions(NamedTuple):
    """What a client believes about the deal that it is writing to."""

    version: int | None = None
    revisions: Collection[bytes] | None = None
    """From `If-Match`: the deal must be at one of these."""


class Outcome(NamedTuple):
    deal: Deal
    applied: int | None = None
    """How many moves the request made, if it is one that makes moves."""


class Deals:
    def __init__(self, store: Store, ttl: int, clock: Callable[[], float]) -> None:
        self._store = store
        self._ttl = ttl
        self._clock = clock

    def create(self, game: Game, seed: str | None) -> Outcome:
        dealt_seed = secrets.token_hex(16) if seed is None else seed
        now = self._clock()
        history = History(game.deal(dealt_seed))
        for _ in attempts():
            deal = Deal(secrets.token_hex(16), game, history, dealt_seed, seed is None, now)
            if self._save(deal, now):
                break
        return Outcome(deal)

    def get(self, deal_id: str) -> Deal:
        record = self._store.load(deal_key(deal_id)) if _DEAL_ID.fullmatch(deal_id) else None
        if record is None:
            raise deal_not_found()
        return decode_deal(deal_id, record)

    def change(self, deal_id: str, conditions: Conditions, action: Action) -> Outcome:
        for _ in attempts():
            deal = self.get(deal_id)
            _check(conditions, deal)
            if deal.is_final:
                raise deal_over(deal.is_won)
            version, now = deal.version, self._clock()
            applied = action(deal, now)
            if deal.version == version or self._save(deal, now):
                break
        return Outcome(deal, applied)

    def delete(self, deal_id: str, conditions: Conditions) -> None:
        for _ in attempts():
            deal = self.get(deal_id)
            _check(conditions, deal)
            if deal.revision and self._store.delete(deal_key(deal_id), deal.revision):
                return

    def _save(self, deal: Deal, now: float) -> bool:
        deal.expires_at = now + self._ttl if self._ttl else None
        deal.revision = self._store.save(
            deal_key(deal.id), deal.revision, encode_deal(deal), self._ttl or None
        )
        return deal.revision is not None


def _check(conditions: Conditions, deal: Deal) -> None:
    if conditions.revisions is not None and deal.revision not in conditions.revisions:
        raise version_conflict(deal.version, status=412)
    if conditions.version not in (None, deal.version):
        raise version_conflict(deal.version)
