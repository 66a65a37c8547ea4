"""A record is one Redis hash: its revision `r`, its data `d`, and a field for each receipt."""

from api.stores.base import Receipt, Record, Store, StoreUnavailableError, Tally, new_revision
from api.stores.redis_client import RedisClient, Script

PREFIX = "solitaire:"
_RECEIPT = b"k"

# The first write must be the HSET: a full Redis refuses a script only at its first write.
_SAVE = Script("""
if (redis.call('HGET', KEYS[1], 'r') or '') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
if ARGV[2] == '' then redis.call('PERSIST', KEYS[1])
else redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return 1
""")
_DELETE = Script("""
if redis.call('HGET', KEYS[1], 'r') ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
""")
# Changes nothing, but gives WAIT a write that replicas receive after all the earlier ones.
_REWRITE = Script("""
local revision = redis.call('HGET', KEYS[1], 'r')
if revision then redis.call('HSET', KEYS[1], 'r', revision) return 1 end
return 0
""")
_COUNT = Script("""
local hits = redis.call('INCR', KEYS[1])
if hits == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
""")


class RedisStore(Store):
    def __init__(self, client: RedisClient, description: str) -> None:
        self.description = description
        self._client = client

    def load(self, key: str, receipt_name: bytes | None = None) -> Record | None:
        receipt = () if receipt_name is None else (_RECEIPT + receipt_name,)
        revision, data, *note = self._client.read("HMGET", PREFIX + key, b"r", b"d", *receipt)
        return None if revision is None else Record(revision, data or b"", *note)

    def save(
        self,
        key: str,
        expected: bytes | None,
        data: bytes,
        ttl: float | None,
        receipt: Receipt | None = None,
    ) -> bytes | None:
        revision = new_revision()
        fields = [b"r", revision, b"d", data]
        if receipt:
            fields += (_RECEIPT + receipt.name, receipt.note)
        saved = self._client.write(
            _SAVE, PREFIX + key, expected or b"", _milliseconds(ttl), *fields
        )
        return revision if saved else None

    def delete(self, key: str, expected: bytes) -> bool:
        return bool(self._client.write(_DELETE, PREFIX + key, expected))

    def confirm(self, key: str) -> None:
        if self._client.wait_replicas and not self._client.write(_REWRITE, PREFIX + key):
            raise StoreUnavailableError("the record vanished before replicas confirmed it")

    def count(self, key: str, window: float) -> Tally:
        hits, left = self._client.write(
            _COUNT, PREFIX + key, _milliseconds(window), replicated=False
        )
        return Tally(hits, left / 1000)


def _milliseconds(seconds: float | None) -> int | bytes:
    return b"" if seconds is None else max(1, round(seconds * 1000))
