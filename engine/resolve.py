"""Turns what a player asked for into the one legal move that it means."""

from engine.cards import CODES, Card, suit_of
from engine.game import Game
from engine.legality import IllegalMoveError, Reason, face_down_refusal, refusal
from engine.moves import is_idle, run_length
from engine.notation import ANY_FOUNDATION, MoveRequest
from engine.position import Move, Position


class UnknownPileError(Exception):
    def __init__(self, game: Game, name: str) -> None:
        table = game.table
        talon = ", stock, waste" if table.has_stock else ""
        super().__init__(
            f"{game.name} has no pile {name}. "
            f"Its piles are t1 to t{len(table.columns)}, f1 to f{len(table.foundations)}{talon}."
        )
        self.name = name


def resolve(game: Game, position: Position, request: MoveRequest) -> Move:
    """Raises `UnknownPileError` or `IllegalMoveError`."""
    named_target = None if request.target == ANY_FOUNDATION else _pile(game, request.target)
    source, size = _picked_up(game, position, request)
    target = _own_foundation(game, position, source) if named_target is None else named_target

    move = Move(source, target, size or 1)
    if error := refusal(game, position, move):
        longer = None if size else _shortest_legal_run(game, position, source, target)
        if longer is None:
            raise error
        move = longer
    if request.idle is not None and request.idle != is_idle(game, position, move):
        code = (
            "The draw" if source == game.table.stock else CODES[position.piles[source][-move.size]]
        )
        raise IllegalMoveError(
            Reason.FIELDS_DISAGREE,
            f"{code} makes a move that is {'not ' if request.idle else ''}idle here, "
            "against what the request says.",
        )
    return move


def _pile(game: Game, name: str) -> int:
    try:
        return game.table.pile_named[name]
    except KeyError:
        raise UnknownPileError(game, name) from None


def _picked_up(game: Game, position: Position, request: MoveRequest) -> tuple[int, int | None]:
    """The source pile, and the number of cards if the request fixes it."""
    named_source = None if request.source is None else _pile(game, request.source)
    if request.card is None:
        if named_source is None:
            raise ValueError("a move request needs a source or a card")
        return named_source, request.size
    source, size = _locate(position, request.card)
    if named_source not in (None, source) or request.size not in (None, size):
        raise IllegalMoveError(
            Reason.FIELDS_DISAGREE,
            f"{CODES[request.card]} is card {size} from the top of {game.table.names[source]}, "
            "which is not where the request puts it.",
        )
    return source, size


def _locate(position: Position, card: Card) -> tuple[int, int]:
    for pile in range(len(position.piles)):
        cards = position.face_up(pile)
        if card in cards:
            return pile, len(cards) - cards.index(card)
    raise face_down_refusal()


def _own_foundation(game: Game, position: Position, source: int) -> int:
    """The foundation of the top card's suit, else the first empty one."""
    foundations = game.table.foundations
    if cards := position.face_up(source):
        for pile in foundations:
            if position.piles[pile] and suit_of(position.piles[pile][0]) == suit_of(cards[-1]):
                return pile
    return next((pile for pile in foundations if not position.piles[pile]), foundations[0])


def _shortest_legal_run(game: Game, position: Position, source: int, target: int) -> Move | None:
    sizes = range(2, run_length(position.face_up(source)) + 1)
    moves = (Move(source, target, size) for size in sizes)
    return next((move for move in moves if refusal(game, position, move) is None), None)
