"""The steps of docs/operations.md."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

from api.stores.sqlite import FILE_NAME
from tests.support.processes import program, wait_until
from tests.support.redis_server import RedisServer
from tests.support.server import Server

KEYED_MOVE = {"json": {"move": "t7-t4"}, "headers": {"Idempotency-Key": "first"}}


def play(server):
    path = f"/v1/deals/{server.deal(seed='42')['id']}/moves"
    return path, server.post(path, **KEYED_MOVE).json()


def test_redis(tmp_path):
    redis = RedisServer(tmp_path / "redis", appendonly="yes", repl_diskless_sync_delay=0)
    backup = tmp_path / "backup.rdb"
    with Server(tmp_path, REDIS_URL=redis.url) as server:
        with redis:
            path, answer = play(server)
            command = [program("redis-cli"), "-p", str(redis.port), "--rdb", backup]
            subprocess.run(command, check=True, capture_output=True)
        shutil.rmtree(redis.folder / "appendonlydir")
        shutil.copy(backup, redis.folder / "dump.rdb")
        redis.command += ["--appendonly", "no"]
        with redis:
            redis.client.config_set("appendonly", "yes")
            wait_until(lambda: redis.client.info()["aof_base_size"], "the rewrite")
        del redis.command[-2:]
        with redis:
            assert server.post(path, **KEYED_MOVE).json() == answer


def test_sqlite(tmp_path):
    restored = tmp_path / "restored" / "data"
    restored.mkdir(parents=True)
    with Server(tmp_path) as server, closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as db:
        path, answer = play(server)
        db.execute("VACUUM INTO ?", [str(restored / FILE_NAME)])
    with Server(restored.parent) as server:
        assert server.post(path, **KEYED_MOVE).json() == answer
        with closing(sqlite3.connect(restored / FILE_NAME)) as db:
            assert db.execute("PRAGMA journal_mode").fetchall() == [("wal",)]
