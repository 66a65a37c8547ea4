"""A cursor is the last entry of a page, disguised so that no client leans on its form."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from re import Pattern

from marshmallow import ValidationError

from api.schemas.fields import Text


def cursor_for(entry: str | None) -> str | None:
    return entry and urlsafe_b64encode(bytes.fromhex(entry)).decode().rstrip("=")


class Cursor(Text):
    def __init__(self, entry_form: Pattern[str]) -> None:
        super().__init__(metadata={"description": "The `next_cursor` of the page before."})
        self._entry_form = entry_form

    def parse(self, text: str) -> str:
        with suppress(ValueError):
            if self._entry_form.fullmatch(entry := urlsafe_b64decode(text + "==").hex()):
                return entry
        raise ValidationError("Is not a cursor of this list. Send next_cursor as it came.")
