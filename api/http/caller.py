"""Who is calling."""

import re
from ipaddress import IPv6Address, ip_address

from flask import request

from api.http.context import services
from api.services.caller import Caller

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def caller() -> Caller:
    return Caller(_client_address)


def _client_address() -> str:
    proxies = services().settings.trusted_proxies
    # Each proxy appends the address that it saw. Anything further left is the client's own word.
    hops = request.environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    forwarded = _network(hops[-proxies].strip()) if 0 < proxies <= len(hops) else None
    return forwarded or _network(request.remote_addr or "") or "unknown"


def _network(text: str) -> str | None:
    """An IPv6 subscriber has a whole /64, so that counts as one client."""
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return str(address)
