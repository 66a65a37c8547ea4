"""Writes a position in the one spelling that every reader of the notation takes."""

from engine.cards import CODES, RANKS, SUITS, suit_of
from engine.game import Game
from engine.position import Position


def write_layout(game: Game, position: Position) -> str:
    """Shows the face-down cards. The notation has no way to keep a gap between foundations."""
    table = game.table
    piles = position.piles
    started = [piles[pile] for pile in table.foundations if piles[pile]]
    labelled = {"Foundations:": [f"{SUITS[suit_of(f[0])]}-{RANKS[len(f) - 1]}" for f in started]}
    if table.has_stock:
        labelled["Talon:"] = _words(piles[table.stock][::-1])
        labelled["Waste:"] = _words(piles[table.waste])
    lines = [[label, *words] for label, words in labelled.items() if words]
    lines += [[":", *_words(piles[pile], position.face_down[pile])] for pile in table.columns]
    return "".join(" ".join(line) + "\n" for line in lines)


def _words(cards: bytes, face_down: int = 0) -> list[str]:
    return [
        f"<{CODES[card]}>" if depth < face_down else CODES[card] for depth, card in enumerate(cards)
    ]
