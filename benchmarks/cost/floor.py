"""The floor: a bare Flask route on the same server, with one Redis GET and one SET.

It takes the place of the `solitaire-api` command, and the same flags.
"""

import argparse
import os

import redis
from flask import Flask, Response

from api.server import run_server, threads_for
from api.settings import Settings

BODY = b"x" * 2048


def floor_app() -> Flask:
    app = Flask(__name__)
    client = redis.Redis.from_url(os.environ["REDIS_URL"])

    @app.post("/floor/<key>")
    def get_and_set(key: str) -> Response:
        client.get(key)
        client.set(key, BODY[:512])
        return Response(BODY, content_type="application/json")

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("command")
    parser.add_argument("--port", type=int)
    parser.add_argument("--workers", type=int)
    flags = parser.parse_args()
    address, threads = ("127.0.0.1", flags.port), threads_for(Settings())
    run_server(floor_app, address, flags.workers, threads, "The floor is listening on loopback")
