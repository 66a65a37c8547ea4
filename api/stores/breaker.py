"""Keeps a store that hangs from tying up every thread."""

import time

from api.stores.base import StoreUnavailableError

_REST_SECONDS = 0.1
"""Long enough for the requests that queued behind a timeout to get their 503."""


class Breaker:
    """After a timeout, lets one caller at a time try again, and refuses the others at once."""

    def __init__(self, timeout: float, complaint: str) -> None:
        self._timeout = timeout
        self._complaint = complaint
        self._shut_until = 0.0

    def admit(self) -> None:
        if self._shut_until:
            now = time.monotonic()
            if now < self._shut_until:
                raise StoreUnavailableError(self._complaint)
            self._shut_until = now + self._timeout + _REST_SECONDS

    def timed_out(self) -> StoreUnavailableError:
        self._shut_until = time.monotonic() + _REST_SECONDS
        return StoreUnavailableError(self._complaint)

    def answered(self) -> None:
        self._shut_until = 0.0
