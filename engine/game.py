"""What a game declares. The mechanics that act on it are shared by all games."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from engine.cards import DECK, KING
from engine.position import Position
from engine.shuffle import shuffled_deck
from engine.table import Table


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    values: tuple[str, ...]
    """The first is the default."""


class Game:
    """A subclass is a set of rules; an instance has its options chosen."""

    id: ClassVar[str]
    name: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    """The rules in words, a paragraph each."""
    options: ClassVar[tuple[Option, ...]] = ()

    column_heights: ClassVar[tuple[int, ...]]
    """Dealt in rows from left to right. Any cards left over are the stock."""
    deals_face_down: ClassVar[bool] = False
    """Only the top card of each column starts face up."""
    empty_column_rank: ClassVar[int | None] = None
    """The only rank that may fill an empty column; None lets any card."""
    moves_whole_runs: ClassVar[bool] = False
    """Runs move as a unit. Otherwise cards move singly, with power moves as a shortcut."""

    def __init__(self, **chosen: str) -> None:
        self.chosen: Mapping[str, str] = {
            option.name: chosen.get(option.name, option.values[0]) for option in self.options
        }
        self.table = Table(len(self.column_heights), sum(self.column_heights) < len(DECK))
        self.hides_cards = self.deals_face_down or self.table.has_stock

    @property
    def tableau_blocks_draw(self) -> bool:
        """The player may draw only when every move from a column is idle."""
        return False

    def longest_move(self, spare_columns: int) -> int:
        """How many cards may move at once, given the empty columns other than the target."""
        if self.moves_whole_runs:
            return KING
        return 1 << spare_columns if self.empty_column_rank is None else 1

    def deal(self, seed: str) -> Position:
        deck = iter(shuffled_deck(seed))
        heights = self.column_heights
        columns = [bytearray() for _ in heights]
        for row in range(max(heights)):
            for column, height in zip(columns, heights, strict=True):
                if row < height:
                    column.append(next(deck))
        return self.table.position(
            columns=[bytes(column) for column in columns],
            face_down=[height - 1 if self.deals_face_down else 0 for height in heights],
            stock=bytes(deck)[::-1],
        )
