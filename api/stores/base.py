"""The one interface between the service and whatever keeps its state."""

import os
from abc import ABC, abstractmethod
from typing import NamedTuple


class StoreUnavailableError(Exception):
    """The store gave no usable answer. A write may or may not have been made, but not twice.

    The message is for the operator's log, and holds no key or password.
    """


class Record(NamedTuple):
    revision: bytes
    data: bytes


class Store(ABC):
    """Opaque records under text keys. Safe to share between threads."""

    description: str
    """Which store this is, for people. Never holds a password."""

    @abstractmethod
    def load(self, key: str) -> Record | None: ...

    @abstractmethod
    def save(
        self, key: str, expected: bytes | None, data: bytes, ttl: float | None
    ) -> bytes | None:
        """Write, atomically, only if the record has the `expected` revision (None: is absent).

        Returns the new revision, or None if nothing was written. The record expires after `ttl`
        seconds, or never.
        """

    @abstractmethod
    def delete(self, key: str, expected: bytes) -> bool:
        """Remove the record only if it has the `expected` revision."""

    @abstractmethod
    def ping(self) -> None: ...


def new_revision() -> bytes:
    """Random, because a counter would repeat itself after a failover or a restored backup."""
    return os.urandom(8)
