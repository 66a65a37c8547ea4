"""What a request that writes to a deal says about the deal it expects."""

from typing import Any

from marshmallow import Schema

from api.http.body import checked, read_json
from api.http.etags import required_revisions
from api.services.deals import Conditions


def read_write(schema: Schema) -> tuple[dict[str, Any], Conditions]:
    body = checked(schema, read_json())
    return body, Conditions(body.get("version"), required_revisions())
