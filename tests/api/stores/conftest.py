import pytest

from api.app import open_store
from api.settings import read_settings
from api.stores.sqlite import SqliteStore
from tests.support.stores import fake_redis_store


@pytest.fixture(params=["fakeredis", "sqlite", "redis"])
def store(request, tmp_path):
    if request.param == "fakeredis":
        return fake_redis_store()
    if request.param == "sqlite":
        return SqliteStore(tmp_path)
    return open_store(read_settings({"REDIS_URL": request.getfixturevalue("real_redis").url}))
