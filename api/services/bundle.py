"""The services of one app, wired together."""

from collections.abc import Callable

from api.metrics import Metrics
from api.services.adviser import Adviser
from api.services.deal_shelf import DealShelf
from api.services.dealer import Dealer
from api.services.deals import Deals
from api.services.rate_limits import RateLimit
from api.services.solver import Solver
from api.settings import Rate, Settings
from api.solving.pool import SolverPool
from api.stores.base import Store


class Services:
    def __init__(
        self, settings: Settings, store: Store, clock: Callable[[], float], pool: SolverPool
    ) -> None:
        def limit(what: str, rate: Rate) -> RateLimit:
            return RateLimit(store, what, rate if settings.rate_limits else None)

        self.settings = settings
        self.store = store
        self.metrics = metrics = Metrics()
        shelf = DealShelf(store, settings.deal_ttl, metrics)
        solver = Solver(pool, limit("searches", settings.rate_limit_searches), metrics)
        self.dealer = Dealer(
            shelf, solver, limit("deals", settings.rate_limit_deals), clock, metrics
        )
        self.deals = Deals(shelf, clock, metrics)
        self.adviser = Adviser(shelf, solver, clock)
