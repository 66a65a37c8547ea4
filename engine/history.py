"""Undo, redo and saving, for every game.

The log keeps two bytes a move and is only sliced, never parsed whole, so a move costs the same
however many came before it. A logged move holds enough to take it back.
"""

from collections.abc import Iterator
from struct import Struct
from typing import NamedTuple

from engine.position import Move, Position

_ENTRY = Struct(">H")  # bits: turned a card up (1), source (5), target (5), size (5)
_HEAD = Struct(">BHH")  # piles, length of their cards, moves that lead to the position
_PILE_END = b"\xff"


class History(NamedTuple):
    position: Position
    log: bytes = b""
    """The moves that lead here, then the undone ones that can be redone."""
    move_count: int = 0

    @property
    def redo_count(self) -> int:
        return len(self.log) // _ENTRY.size - self.move_count

    def play(self, move: Move) -> "History":
        """Make a move that is known to be legal. It clears what could be redone."""
        turned = self.position.turns_card_up(move)
        entry = _ENTRY.pack(turned << 15 | move.source << 10 | move.target << 5 | move.size)
        log = self.log[: self.move_count * _ENTRY.size] + entry
        return History(self.position.after(move), log, self.move_count + 1)

    def undo(self, steps: int = 1) -> "History":
        if not 0 <= steps <= self.move_count:
            raise ValueError(f"cannot undo {steps} of {self.move_count} moves")
        position = self.position
        for earlier, _ in self.last_moves(steps):
            position = earlier
        return History(position, self.log, self.move_count - steps)

    def redo(self, steps: int = 1) -> "History":
        if not 0 <= steps <= self.redo_count:
            raise ValueError(f"cannot redo {steps} of {self.redo_count} moves")
        position = self.position
        for move, _ in self._entries(self.move_count, self.move_count + steps):
            position = position.after(move)
        return History(position, self.log, self.move_count + steps)

    def last_moves(self, count: int) -> Iterator[tuple[Position, Move]]:
        """The latest moves that lead here, newest first, each with the position before it."""
        position = self.position
        for move, turned in reversed(self._entries(self.move_count - count, self.move_count)):
            position = position.before(move, turned)
            yield position, move

    def to_bytes(self) -> bytes:
        piles, face_down = self.position
        cards = _PILE_END.join(piles)
        head = _HEAD.pack(len(piles), len(cards), self.move_count)
        return b"".join((head, bytes(face_down), cards, self.log))

    @staticmethod
    def from_bytes(data: bytes) -> "History":
        pile_count, cards_length, move_count = _HEAD.unpack_from(data)
        cards_start = _HEAD.size + pile_count
        log_start = cards_start + cards_length
        piles = tuple(data[cards_start:log_start].split(_PILE_END))
        position = Position(piles, tuple(data[_HEAD.size : cards_start]))
        return History(position, data[log_start:], move_count)

    def _entries(self, start: int, stop: int) -> list[tuple[Move, bool]]:
        entries = _ENTRY.iter_unpack(self.log[start * _ENTRY.size : stop * _ENTRY.size])
        return [
            (Move(bits >> 10 & 31, bits >> 5 & 31, bits & 31), bits >> 15 == 1)
            for (bits,) in entries
        ]
