"""The services of one app, wired together."""

from collections.abc import Callable

from api.services.deals import Deals
from api.settings import Settings
from api.stores.base import Store


class Services:
    def __init__(self, settings: Settings, store: Store, clock: Callable[[], float]) -> None:
        self.settings = settings
        self.store = store
        self.deals = Deals(store, settings.deal_ttl, clock)
