"""Judges one move, and says which rule it breaks. No refusal depends on a face-down card."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.cards import ACE, BUILDS_ON, CODES, RANK_NAMES, SUIT_NAMES, Card, rank_of, suit_of
from engine.game import Game
from engine.moves import draw_blockers, fills_empty_column, run_length
from engine.position import Move, Position
from engine.ranking import best_first


class Reason(StrEnum):
    """Clients match on these words, so they never change."""

    SAME_PILE = auto()
    EMPTY_PILE = auto()
    NOT_ENOUGH_CARDS = auto()
    FACE_DOWN = auto()
    NOT_A_RUN = auto()
    RUN_TOO_LONG = auto()
    ONE_CARD_ONLY = auto()
    WRONG_RANK = auto()
    WRONG_COLOUR = auto()
    WRONG_SUIT = auto()
    WRONG_TARGET = auto()
    NEEDS_ACE = auto()
    EMPTY_COLUMN_RESERVED = auto()
    FROM_FOUNDATION = auto()
    STOCK_EMPTY = auto()
    DRAW_BLOCKED = auto()
    FIELDS_DISAGREE = auto()
    UNSEEN_CARD = auto()


class IllegalMoveError(Exception):
    def __init__(self, reason: Reason, sentence: str, blockers: Sequence[Move] = ()) -> None:
        super().__init__(sentence)
        self.reason = reason
        self.blockers = blockers


def face_down_refusal() -> IllegalMoveError:
    """The same words for every face-down card, so that a refusal cannot locate one."""
    return IllegalMoveError(Reason.FACE_DOWN, "A face-down card cannot move until it is turned up.")


def refusal(game: Game, position: Position, move: Move) -> IllegalMoveError | None:
    """Why the move is illegal, or None if it is legal."""
    table = game.table
    source, target, size = move
    if source == table.stock:
        return _refuse_draw(game, position, move)
    if error := _refuse_pick_up(game, position, move):
        return error
    card = position.piles[source][-size]
    if target == source:
        return IllegalMoveError(
            Reason.SAME_PILE, f"{CODES[card]} is already on {table.names[source]}."
        )
    if target in table.columns:
        return _refuse_column(game, position, move, card)
    if target in table.foundations:
        return _refuse_foundation(position.piles[target], card, size)
    return IllegalMoveError(
        Reason.WRONG_TARGET,
        f"{CODES[card]} cannot go to the {table.names[target]}: choose a column or a foundation.",
    )


def _refuse_draw(game: Game, position: Position, move: Move) -> IllegalMoveError | None:
    if move.target != game.table.waste:
        return IllegalMoveError(
            Reason.WRONG_TARGET, "A card from the stock goes to the waste before it is played."
        )
    if not position.piles[move.source]:
        return IllegalMoveError(Reason.STOCK_EMPTY, "The stock is empty, and there is no redeal.")
    if move.size > 1:
        return IllegalMoveError(Reason.ONE_CARD_ONLY, "A draw turns one card at a time.")
    if game.tableau_blocks_draw and (blockers := draw_blockers(game, position)):
        blockers = best_first(game, position, blockers)
        return IllegalMoveError(
            Reason.DRAW_BLOCKED,
            "You cannot draw while a card in the columns can move: "
            f"{_in_words(game, position, blockers[0])}.",
            blockers,
        )
    return None


def _refuse_pick_up(game: Game, position: Position, move: Move) -> IllegalMoveError | None:
    table = game.table
    source, _, size = move
    cards = position.face_up(source)
    if not cards:
        return IllegalMoveError(Reason.EMPTY_PILE, f"There is no card on {table.names[source]}.")
    if size > len(position.piles[source]):
        return IllegalMoveError(
            Reason.NOT_ENOUGH_CARDS, f"There are fewer than {size} cards on {table.names[source]}."
        )
    if size > len(cards):
        return face_down_refusal()
    code = CODES[cards[-size]]
    if source in table.foundations:
        return IllegalMoveError(
            Reason.FROM_FOUNDATION, f"{code} cannot leave its foundation, except by undo."
        )
    if size > 1 and source == table.waste:
        return IllegalMoveError(
            Reason.ONE_CARD_ONLY,
            f"{code} is buried in the waste: only its top card, {CODES[cards[-1]]}, can move.",
        )
    if size > 1 and size > (run := run_length(cards)):
        return IllegalMoveError(
            Reason.NOT_A_RUN,
            f"{code} does not head a run: "
            f"{CODES[cards[-run]]} does not build on {CODES[cards[-run - 1]]}.",
        )
    return None


def _refuse_column(
    game: Game, position: Position, move: Move, card: Card
) -> IllegalMoveError | None:
    _, target, size = move
    piles = position.piles
    if not piles[target]:
        if game.empty_column_rank and not fills_empty_column(game, card):
            return IllegalMoveError(
                Reason.EMPTY_COLUMN_RESERVED,
                f"{CODES[card]} cannot fill an empty column: "
                f"only {RANK_NAMES[game.empty_column_rank]} may.",
            )
    elif (base := piles[target][-1]) not in BUILDS_ON[card]:
        if rank_of(base) == rank_of(card) + 1:
            return _cannot_go_on(card, base, Reason.WRONG_COLOUR, "colours must alternate")
        return _cannot_go_on(card, base, Reason.WRONG_RANK, "columns build down one rank at a time")
    if size > 1:
        spare = sum(not piles[pile] and pile != target for pile in game.table.columns)
        if size > (longest := game.longest_move(spare)):
            return IllegalMoveError(
                Reason.RUN_TOO_LONG,
                f"{CODES[card]} heads a run of {size} cards, "
                f"but the empty columns let only {longest} move there at once.",
            )
    return None


def _refuse_foundation(foundation: bytes, card: Card, size: int) -> IllegalMoveError | None:
    if size > 1:
        return IllegalMoveError(
            Reason.ONE_CARD_ONLY,
            f"{CODES[card]} is covered, and a foundation takes one card at a time.",
        )
    if not foundation:
        if rank_of(card) == ACE:
            return None
        return IllegalMoveError(
            Reason.NEEDS_ACE, f"{CODES[card]} cannot start a foundation: only an ace may."
        )
    top = foundation[-1]
    if suit_of(top) != suit_of(card):
        rule = f"that foundation takes {SUIT_NAMES[suit_of(top)]}"
        return _cannot_go_on(card, top, Reason.WRONG_SUIT, rule)
    if rank_of(top) + 1 != rank_of(card):
        rule = f"that foundation needs {RANK_NAMES[rank_of(top) + 1]} next"
        return _cannot_go_on(card, top, Reason.WRONG_RANK, rule)
    return None


def _cannot_go_on(card: Card, base: Card, reason: Reason, rule: str) -> IllegalMoveError:
    return IllegalMoveError(reason, f"{CODES[card]} cannot go on {CODES[base]}: {rule}.")


def _in_words(game: Game, position: Position, move: Move) -> str:
    card, target = CODES[position.piles[move.source][-move.size]], position.piles[move.target]
    if move.target in game.table.foundations:
        return f"{card} can go to a foundation"
    return f"{card} can go on {CODES[target[-1]]}" if target else f"{card} can fill an empty column"
