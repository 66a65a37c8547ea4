"""Where the cards lie, and how a move shifts them. Whether it may is for `legality` to say."""

from typing import NamedTuple


class Move(NamedTuple):
    """The top `size` cards of one pile go onto another. Piles are indexes into a `Table`."""

    source: int
    target: int
    size: int = 1


class Position(NamedTuple):
    piles: tuple[bytes, ...]
    """Each pile's cards, bottom first."""
    face_down: tuple[int, ...]
    """How many cards at the bottom of each pile are face down."""

    def face_up(self, pile: int) -> bytes:
        """All that a player may know of a pile, besides its count of face-down cards."""
        return self.piles[pile][self.face_down[pile] :]

    def unordered(self) -> frozenset[bytes]:
        """The same for positions that differ only in the order of their columns."""
        return frozenset(self.piles)

    def turns_card_up(self, move: Move) -> bool:
        """True of a draw, and of a move that uncovers a face-down card."""
        return 0 < self.face_down[move.source] >= len(self.piles[move.source]) - move.size

    def after(self, move: Move) -> "Position":
        source, target, size = move
        turned = -1 if self.turns_card_up(move) else 0
        return Position(self._shift(source, target, size), self._hide(source, turned))

    def before(self, move: Move, turned_card_up: bool) -> "Position":
        source, target, size = move
        return Position(self._shift(target, source, size), self._hide(source, int(turned_card_up)))

    def _shift(self, source: int, target: int, size: int) -> tuple[bytes, ...]:
        piles = list(self.piles)
        piles[target] += piles[source][-size:]
        piles[source] = piles[source][:-size]
        return tuple(piles)

    def _hide(self, pile: int, more: int) -> tuple[int, ...]:
        if not more:
            return self.face_down
        face_down = list(self.face_down)
        face_down[pile] += more
        return tuple(face_down)
