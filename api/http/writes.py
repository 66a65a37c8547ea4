"""What every request that writes to a deal may carry: a version, `If-Match` and a key."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from flask import request
from marshmallow import Schema

from api import limits
from api.http.body import checked, read_json
from api.http.etags import required_revisions
from api.problems import ProblemError, invalid_request
from api.services.actions import Action
from api.services.deal_shelf import Conditions
from api.services.idempotency import RetryKey


def read_change(
    name: str, schema: Schema, action_for: Callable[[dict[str, Any]], Action]
) -> tuple[Conditions, Action]:
    """An invalid body is refused only by the action, so that the deal's own checks come first."""
    fields = read_json()
    key = retry_key(name, fields)
    try:
        body = checked(schema, fields)
    except ProblemError as problem:
        return Conditions(None, required_revisions(), key), partial(_refuse, problem)
    return Conditions(body.get("version"), required_revisions(), key), action_for(body)


def read_conditions(schema: Schema) -> tuple[dict[str, Any], Conditions]:
    """For the writes that are safe to repeat without a key."""
    body = checked(schema, read_json())
    return body, Conditions(body.get("version"), required_revisions())


def retry_key(name: str, fields: dict[str, Any], shortest: int = 1) -> RetryKey | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    key = key.strip()
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
    if not shortest <= len(key) <= limits.KEY_CHARACTERS:
        why = "It gives access to the deal, so it must be random and" if shortest > 1 else "Must be"
        detail = f"{why} {shortest} to {limits.KEY_CHARACTERS} characters long. A UUID will do."
        raise invalid_request(("/Idempotency-Key", detail))
    return RetryKey.of(key, name, fields)


def _refuse(problem: ProblemError, *_: object) -> NoReturn:
    raise problem
