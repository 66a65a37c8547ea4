"""The services of one app, wired together."""

from collections.abc import Callable

from api.metrics import Metrics
from api.services.adviser import Adviser
from api.services.boards import Boards
from api.services.daily import DailySeeds
from api.services.deal_lists import DealLists
from api.services.deal_shelf import DealShelf
from api.services.dealer import Dealer
from api.services.deals import Deals
from api.services.leaderboards import Leaderboards
from api.services.ledger import Ledger
from api.services.player_entries import PlayerEntries
from api.services.players import Players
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
        self.clock = clock
        shelf = DealShelf(store, settings.deal_ttl, clock, metrics)
        solver = Solver(pool, limit("searches", settings.rate_limit_searches), metrics)
        entries = PlayerEntries(store, settings.player_ttl)
        boards = Boards(store, entries, settings.leaderboard_ttl or None)

        self.deal_lists = DealLists(store, shelf, settings.player_ttl, clock)
        self.players = Players(
            store,
            self.deal_lists,
            entries,
            limit("players", settings.rate_limit_players),
            settings.player_ttl,
            clock,
        )
        self.ledger = Ledger(self.players, shelf, boards)
        self.leaderboards = Leaderboards(boards, self.players, self.ledger, shelf)
        self.dealer = Dealer(
            shelf,
            self.players,
            self.deal_lists,
            solver,
            DailySeeds(store, solver),
            limit("deals", settings.rate_limit_deals),
            clock,
            metrics,
        )
        self.deals = Deals(shelf, self.deal_lists, self.ledger, metrics)
        self.adviser = Adviser(shelf, solver)
