"""Where Redis is, read from a URL whose password must never be printed."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

DEFAULT_PORT = 6379


@dataclass(frozen=True)
class RedisUrl:
    host: str
    port: int
    database: int
    username: str | None
    password: str | None = field(repr=False)

    @staticmethod
    def parse(text: str) -> "RedisUrl":
        try:
            url = urlsplit(text)
            port = url.port or DEFAULT_PORT
            database = int(url.path.strip("/") or 0)
        except ValueError:
            raise ValueError("must look like redis://[user:password@]host:port/0") from None
        if url.scheme != "redis" or not url.hostname:
            raise ValueError("must look like redis://[user:password@]host:port/0")
        username, password = (unquote(part or "") or None for part in (url.username, url.password))
        return RedisUrl(url.hostname, port, database, username, password)

    def __str__(self) -> str:
        return f"Redis at {self.host}:{self.port}/{self.database}"
