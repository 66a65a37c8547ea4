"""Creates, reads, changes and deletes deals, one atomic write at a time."""

import re
import secrets
from collections.abc import Callable, Collection
from typing import NamedTuple

from api.metrics import Metrics
from api.problems import deal_not_found, deal_over, version_conflict
from api.services.actions import Action
from api.services.deal import Deal
from api.services.deal_record import deal_key, decode_deal, encode_deal
from api.services.idempotency import CREATION, RetryKey
from api.services.retry import attempts
from api.stores.base import Receipt, Store
from engine.game import Game
from engine.history import History

_DEAL_ID = re.compile("[0-9a-f]{32}")


class Conditions(NamedTuple):
    """What a client believes about the deal that it is writing to."""

    version: int | None = None
    revisions: Collection[bytes] | None = None
    """From `If-Match`: the deal must be at one of these."""
    key: RetryKey | None = None


class Outcome(NamedTuple):
    deal: Deal
    applied: int | None = None
    """How many moves the request made, if it is one that makes moves."""
    replayed: bool = False


class Deals:
    def __init__(
        self, store: Store, ttl: int, clock: Callable[[], float], metrics: Metrics
    ) -> None:
        self._store = store
        self._ttl = ttl
        self._clock = clock
        self._metrics = metrics

    def create(
        self, game: Game, seed: str | None, key: RetryKey | None, admit: Callable[[], None]
    ) -> Outcome:
        """`admit` may refuse a new deal. A repeat is not put to it."""
        for _ in attempts():
            deal_id = key.deal_id() if key else secrets.token_hex(16)
            if key and (record := self._store.load(deal_key(deal_id), CREATION)):
                return self._replay(decode_deal(deal_id, record), key, record.note or b"")
            admit()
            dealt_seed = secrets.token_hex(16) if seed is None else seed
            now = self._clock()
            deal = Deal(
                deal_id, game, History(game.deal(dealt_seed)), dealt_seed, seed is None, now
            )
            if self._save(deal, now, key and key.receipt(0, None)._replace(name=CREATION)):
                break
        self._metrics.deals.labels(game.id).inc()
        return Outcome(deal)

    def get(self, deal_id: str) -> Deal:
        return self._load(deal_id, None)[0]

    def change(self, deal_id: str, conditions: Conditions, action: Action) -> Outcome:
        key = conditions.key
        for _ in attempts():
            deal, note = self._load(deal_id, key)
            if key and note:
                return self._replay(deal, key, note)
            self._check(conditions, deal)
            if deal.is_final:
                raise deal_over(deal.is_won)
            version, now = deal.version, self._clock()
            applied = action(deal, now)
            # Even a request that changed nothing keeps its key, or a late repeat of it might act.
            if deal.version == version and not key:
                break
            if self._save(deal, now, key and key.receipt(deal.version, applied)):
                break
        if applied:
            self._metrics.moves.labels(deal.game.id).inc(applied)
        return Outcome(deal, applied)

    def delete(self, deal_id: str, conditions: Conditions) -> None:
        for _ in attempts():
            deal = self.get(deal_id)
            self._check(conditions, deal)
            if deal.revision and self._store.delete(deal_key(deal_id), deal.revision):
                return

    def _load(self, deal_id: str, key: RetryKey | None) -> tuple[Deal, bytes | None]:
        if _DEAL_ID.fullmatch(deal_id) and (
            record := self._store.load(deal_key(deal_id), key and key.receipt_name)
        ):
            return decode_deal(deal_id, record), record.note
        raise deal_not_found()

    def _save(self, deal: Deal, now: float, receipt: Receipt | None) -> bool:
        deal.expires_at = now + self._ttl if self._ttl else None
        deal.revision = self._store.save(
            deal_key(deal.id), deal.revision, encode_deal(deal), self._ttl or None, receipt
        )
        if deal.revision is None:
            self._metrics.conflicts.labels("race").inc()
        return deal.revision is not None

    def _replay(self, deal: Deal, key: RetryKey, note: bytes) -> Outcome:
        applied = key.replay(note, deal.version)
        # The first request may have failed just because replicas did not confirm it.
        self._store.confirm(deal_key(deal.id))
        self._metrics.replays.inc()
        return Outcome(deal, applied, replayed=True)

    def _check(self, conditions: Conditions, deal: Deal) -> None:
        unmatched = conditions.revisions is not None and deal.revision not in conditions.revisions
        if unmatched or conditions.version not in (None, deal.version):
            self._metrics.conflicts.labels("version").inc()
            raise version_conflict(deal.version, 412 if unmatched else 409)
