"""The services of one app, wired together."""

from collections.abc import Callable

from api.metrics import Metrics
from api.services.deals import Deals
from api.services.rate_limits import RateLimit
from api.settings import Rate, Settings
from api.stores.base import Store


class Services:
    def __init__(self, settings: Settings, store: Store, clock: Callable[[], float]) -> None:
        def limit(what: str, rate: Rate) -> RateLimit:
            return RateLimit(store, what, rate if settings.rate_limits else None)

        self.settings = settings
        self.store = store
        self.metrics = Metrics()
        self.deal_limit = limit("deals", settings.rate_limit_deals)
        self.deals = Deals(store, settings.deal_ttl, clock, self.metrics)
