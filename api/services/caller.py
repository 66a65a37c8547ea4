"""Who made a request."""

from collections.abc import Callable
from typing import NamedTuple


class Caller(NamedTuple):
    address: Callable[[], str]
    """For the rate limits. Worked out only on the routes that have one."""
