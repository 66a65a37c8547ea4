"""Moves as text: `t3-t5`, `t3-t5x4`, `waste-f2`, `stock-waste`."""

import re
from typing import NamedTuple

from engine.cards import DECK, Card
from engine.position import Move
from engine.table import Table

ANY_FOUNDATION = "f"

_PILE = r"t[0-9]{1,2}|f[0-9]?|stock|waste"
_PILE_NAME = re.compile(_PILE)
# Phone keyboards and word processors turn the hyphen into a dash and the x into a times sign.
_MOVE = re.compile(
    rf"({_PILE})\s*[-\u2010-\u2014\u2212]\s*({_PILE})(?:\s*[x\u00d7]\s*([0-9]{{1,2}}))?"
)


class MoveRequest(NamedTuple):
    """A move as a player states it, before a position fills in what was left out."""

    source: str | None
    target: str
    size: int | None = None
    card: Card | None = None
    idle: bool | None = None


def format_move(table: Table, move: Move) -> str:
    text = f"{table.names[move.source]}-{table.names[move.target]}"
    return f"{text}x{move.size}" if move.size > 1 else text


def parse_move(text: str) -> MoveRequest | None:
    text = text.strip().lower()
    if text == "draw":
        return MoveRequest("stock", "waste")
    match = _MOVE.fullmatch(text)
    if not match:
        return None
    source, target, size = match.groups()
    if size is None:
        return MoveRequest(source, target)
    return MoveRequest(source, target, int(size)) if 1 <= int(size) <= len(DECK) else None


def parse_pile_name(text: str) -> str | None:
    name = text.strip().lower()
    return name if _PILE_NAME.fullmatch(name) else None
