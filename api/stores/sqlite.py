"""The store that needs no set-up: one SQLite file, shared by the workers of one machine."""

import math
import time
from pathlib import Path

from api.stores.base import Record, Store, new_revision
from api.stores.sqlite_file import SqliteFile

FILE_NAME = "solitaire.sqlite3"
# Each new row clears away more expired ones than it adds, so no background job is needed.
_SWEEP = "DELETE FROM records WHERE key IN (SELECT key FROM records WHERE expires_at <= ? LIMIT 8)"


class SqliteStore(Store):
    def __init__(self, folder: Path) -> None:
        self.description = f"SQLite at {folder / FILE_NAME}"
        self._file = SqliteFile(folder / FILE_NAME)

    def load(self, key: str) -> Record | None:
        with self._file.reading() as db:
            rows = db.execute(
                "SELECT revision, CAST(data AS BLOB) FROM records WHERE key = ? AND expires_at > ?",
                (key, time.time()),
            ).fetchall()
        return Record(*rows[0]) if rows else None

    def save(
        self, key: str, expected: bytes | None, data: bytes, ttl: float | None
    ) -> bytes | None:
        revision = new_revision()
        with self._file.writing() as db:
            now = time.time()
            expires_at = math.inf if ttl is None else now + ttl
            if expected is None:
                db.execute("DELETE FROM records WHERE key = ? AND expires_at <= ?", (key, now))
                db.execute(_SWEEP, (now,))
                written = db.execute(
                    "INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?)",
                    (key, revision, data, expires_at),
                )
            else:
                written = db.execute(
                    "UPDATE records SET revision = ?, data = ?, expires_at = ?"
                    " WHERE key = ? AND revision = ? AND expires_at > ?",
                    (revision, data, expires_at, key, expected, now),
                )
            return revision if written.rowcount else None

    def delete(self, key: str, expected: bytes) -> bool:
        with self._file.writing() as db:
            deleted = db.execute(
                "DELETE FROM records WHERE key = ? AND revision = ?", (key, expected)
            )
            return deleted.rowcount > 0

    def ping(self) -> None:
        self.load("")
