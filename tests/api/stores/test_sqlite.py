import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from api.stores.base import StoreUnavailableError
from api.stores.sqlite import FILE_NAME, SqliteStore


def query(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(sql).fetchall()


def test_the_file_is_in_wal_mode(tmp_path):
    SqliteStore(tmp_path)
    assert query(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def test_servers_can_create_the_file_at_the_same_moment(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        stores = list(pool.map(SqliteStore, [tmp_path] * 8))
    stores[0].save("a", None, b"shared", None)
    assert {store.load("a").data for store in stores} == {b"shared"}


def test_expired_rows_are_cleared_away_by_new_ones(tmp_path):
    store = SqliteStore(tmp_path)
    for number in range(20):
        store.save(f"old{number}", None, b"", 0.05)
    time.sleep(0.1)
    for number in range(5):
        store.save(f"new{number}", None, b"", None)
    assert query(tmp_path, "SELECT count(*) FROM records") == [(5,)]


def test_a_file_from_a_newer_release_is_refused_and_untouched(tmp_path):
    SqliteStore(tmp_path)
    query(tmp_path, "PRAGMA user_version = 999")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreUnavailableError, match="newer release"):
        SqliteStore(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before
