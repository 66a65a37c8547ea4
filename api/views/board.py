"""Draws the deal object for a terminal. Working from that object, it cannot show more than it."""

from itertools import zip_longest
from typing import Any

from engine.games import GAMES

_WIDTH = 80
_CELL = 5
_FACE_DOWN = "##"
_EMPTY = "--"


def draw_board(deal: dict[str, Any]) -> str:
    columns = [pile for pile in deal["piles"] if pile["kind"] == "tableau"]
    others = [pile for pile in deal["piles"] if pile["kind"] != "tableau"]
    sections = [_heading(deal), _top_row(others), _columns(columns), _verdict(deal), _moves(deal)]
    return "\n\n".join("\n".join(map(str.rstrip, lines)) for lines in sections if lines) + "\n"


def _heading(deal: dict[str, Any]) -> list[str]:
    title = [GAMES[deal["game"]].name]
    title += [f"{name} {value}" for name, value in deal["options"].items()]
    if "daily_date" in deal:
        title.append(f"daily deal of {deal['daily_date']}")
    if "seed" in deal:
        # A seed is the user's text, and must not reach a terminal as escape codes.
        seed = deal["seed"]
        title.append(f"seed {seed if seed.isprintable() else ascii(seed)}")
    progress = f"{deal['status']}, move {deal['move_count']}, version {deal['version']}"
    return [", ".join(title), f"Deal {deal['id']}: {progress}"]


def _top_row(piles: list[dict[str, Any]]) -> list[str]:
    names, tops = "", ""
    for pile in piles:
        if pile["face_down"]:
            top = f"{_FACE_DOWN} {pile['face_down']}"
        else:
            top = pile["cards"][-1] if pile["cards"] else _EMPTY
        width = len(pile["id"]) + _CELL - 2
        names += pile["id"].ljust(width)
        tops += top.ljust(width)
    return [names, tops]


def _columns(piles: list[dict[str, Any]]) -> list[str]:
    cells = [
        [pile["id"], *([_FACE_DOWN] * pile["face_down"] + pile["cards"] or [_EMPTY])]
        for pile in piles
    ]
    return ["".join(cell.ljust(_CELL) for cell in row) for row in zip_longest(*cells, fillvalue="")]


def _verdict(deal: dict[str, Any]) -> list[str]:
    if deal["status"] == "won":
        return [f"You won in {deal['move_count']} moves and {deal['seconds']} s."]
    if deal["status"] == "lost":
        return ["No legal move is left. Undo, restart or resign."]
    if deal["stuck"]:
        return ["Stuck: only idle moves are left. Undo, restart or resign."]
    return ["Autoplay will win from here."] if deal["can_finish"] else []


def _moves(deal: dict[str, Any]) -> list[str]:
    piles = {pile["id"]: pile for pile in deal["piles"]}
    lines = []
    for title, idle in (("Legal moves, best first:", False), ("Idle moves:", True)):
        if moves := [move for move in deal["legal_moves"] if move["idle"] == idle]:
            lines += [title, *_in_rows(moves, piles)]
    return lines


def _in_rows(moves: list[dict[str, Any]], piles: dict[str, dict[str, Any]]) -> list[str]:
    notation_width = max(len(move["move"]) for move in moves)
    cells = [
        f"  {move['move']:<{notation_width}} {_in_words(move, piles[move['to']])}" for move in moves
    ]
    width = max(map(len, cells)) + 2
    across = _WIDTH // width
    return [
        "".join(cell.ljust(width) for cell in cells[start : start + across])
        for start in range(0, len(cells), across)
    ]


def _in_words(move: dict[str, Any], target: dict[str, Any]) -> str:
    if "card" not in move:
        return "(draw)"
    if target["kind"] == "foundation":
        return f"({move['card']} up)"
    if target["cards"]:
        return f"({move['card']} on {target['cards'][-1]})"
    return f"({move['card']} to gap)"
