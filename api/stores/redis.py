"""Each record is one Redis hash, and one Lua script is the compare-and-set."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from api.stores.base import Record, Store, StoreUnavailableError, new_revision
from api.stores.redis_url import RedisUrl

PREFIX = "solitaire:"

_SAVE = """
if (redis.call('HGET', KEYS[1], 'r') or '') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'r', ARGV[2], 'd', ARGV[3])
if ARGV[4] == '' then redis.call('PERSIST', KEYS[1])
else redis.call('PEXPIRE', KEYS[1], ARGV[4]) end
return 1
"""
_DELETE = """
if redis.call('HGET', KEYS[1], 'r') ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
"""


def connect(url: RedisUrl) -> Redis:
    # Left to itself redis-py sends a write again after a timeout, which could double a move.
    return Redis(
        url.host, url.port, url.database, url.password, username=url.username,
        socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0),
    )  # fmt: skip


class RedisStore(Store):
    def __init__(self, client: Redis, description: str) -> None:
        self.description = description
        self._client: Any = client
        self._save = client.register_script(_SAVE)
        self._delete = client.register_script(_DELETE)

    def load(self, key: str) -> Record | None:
        with _errors():
            revision, data = self._client.hmget(PREFIX + key, "r", "d")
        return None if revision is None else Record(revision, data or b"")

    def save(
        self, key: str, expected: bytes | None, data: bytes, ttl: float | None
    ) -> bytes | None:
        revision = new_revision()
        expiry = "" if ttl is None else round(ttl * 1000)
        with _errors():
            saved = self._save([PREFIX + key], [expected or b"", revision, data, expiry])
        return revision if saved else None

    def delete(self, key: str, expected: bytes) -> bool:
        with _errors():
            return bool(self._delete([PREFIX + key], [expected]))

    def ping(self) -> None:
        with _errors():
            self._client.ping()


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreUnavailableError(type(error).__name__) from error
