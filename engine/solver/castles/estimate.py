"""Guesses how far a position is from a win. It only orders the search, so it cannot lose a win."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from engine.solver.castles.board import FLOOR, Board, bases, has, highest, only

if TYPE_CHECKING:
    from mypy_extensions import i64

MOVE_MADE: Final = 4
CARD_IN_PLAY: Final = 3
BROKEN_RUN: Final = 6
OVER_LOWER_CARD: Final = 6
BROKEN_OVER_LOWER: Final = 3
OVER_WANTED_CARD: Final = 2
OVER_NEXT_WANTED: Final = 1
COLUMN_IN_USE: Final = 10
NO_EMPTY_COLUMN: Final = 5
KING_FLOOR: Final = 2


def estimate(board: Board, moves_made: i64) -> i64:
    cost = MOVE_MADE * moves_made
    if not board.empty_columns:
        cost += NO_EMPTY_COLUMN
    wanted = board.wanted()
    tops = board.tops
    while tops:
        card = highest(tops)
        tops ^= only(card)
        depth: i64 = 0
        above: i64 = 0
        broken: i64 = 0
        while card != FLOOR:
            cost += CARD_IN_PLAY
            if has(wanted, card):
                cost += OVER_WANTED_CARD * depth
            elif has(wanted << 4, card):
                cost += OVER_NEXT_WANTED * depth
            higher = above >> ((card | 3) + 1) << ((card | 3) + 1)
            above ^= higher
            while higher:
                if higher & -higher & broken:
                    cost += BROKEN_OVER_LOWER
                higher &= higher - 1
                cost += OVER_LOWER_CARD
            above |= only(card)
            below: i64 = board.under[card]
            if below == FLOOR:
                cost += COLUMN_IN_USE
                if card >= 48:
                    cost -= KING_FLOOR
            elif not has(bases(card), below):
                cost += BROKEN_RUN
                broken |= only(card)
            card = below
            depth += 1
    return cost
