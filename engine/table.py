"""A game's piles, in the order that positions keep them: columns, foundations, stock, waste."""

from collections.abc import Sequence
from typing import Final

from engine.position import Position

FOUNDATIONS: Final = 4
NO_PILE: Final = -1


class Table:
    def __init__(self, columns: int, has_stock: bool) -> None:
        self.has_stock = has_stock
        self._column_count = columns
        self.columns = range(columns)
        self.foundations = range(columns, columns + FOUNDATIONS)
        self.stock = columns + FOUNDATIONS if has_stock else NO_PILE
        self.waste = self.stock + 1 if has_stock else NO_PILE

        talon: tuple[str, ...] = ("stock", "waste") if has_stock else ()
        self.kinds: tuple[str, ...] = ("tableau",) * columns + ("foundation",) * FOUNDATIONS + talon
        self.names: tuple[str, ...] = (
            *(f"t{number}" for number in range(1, columns + 1)),
            *(f"f{number}" for number in range(1, FOUNDATIONS + 1)),
            *talon,
        )
        self.pile_named = {name: pile for pile, name in enumerate(self.names)}

    def is_column(self, pile: int) -> bool:
        return pile < self._column_count

    def is_foundation(self, pile: int) -> bool:
        return 0 <= pile - self._column_count < FOUNDATIONS

    def position(
        self,
        columns: Sequence[bytes],
        face_down: Sequence[int],
        foundations: Sequence[bytes] = (b"",) * FOUNDATIONS,
        stock: bytes = b"",
        waste: bytes = b"",
    ) -> Position:
        """Lay out cards. Every pile is bottom first, so the stock's last card is the next draw."""
        piles = (*columns, *foundations)
        hidden = (*face_down, *(0,) * FOUNDATIONS)
        if self.has_stock:
            return Position((*piles, stock, waste), (*hidden, len(stock), 0))
        return Position(piles, hidden)
