import fakeredis

from api.stores.redis import RedisStore


def fake_redis_store():
    return RedisStore(fakeredis.FakeRedis(server=fakeredis.FakeServer()), "fakeredis")
