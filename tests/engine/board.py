"""Small literal positions, played in move notation.

`castles("9S 8H", "", up="2C")` has exactly two columns, one of them empty, and the clubs up to the
two on f1. Piles are written bottom first, except the stock, whose next draw comes first. Angle
brackets mark face-down cards. Cards that are not written are out of play.
"""

from engine.autoplay import autoplay
from engine.cards import CODES, card_of, rank_of, suit_of
from engine.games.astrocyte import Astrocyte
from engine.games.castles_in_spain import CastlesInSpain
from engine.history import History
from engine.legality import IllegalMoveError
from engine.moves import is_idle, legal_moves
from engine.notation import MoveRequest, format_move, parse_move
from engine.outcome import is_stuck, is_won
from engine.ranking import best_first
from engine.resolve import resolve
from engine.table import FOUNDATIONS, Table


def cards(text):
    return bytes(CODES.index(word.strip("<>")) for word in text.split())


def by_card(code, target, source=None, **fields):
    return MoveRequest(source, target, card=CODES.index(code), **fields)


class Board:
    def __init__(self, game, position):
        self.game = game
        self.history = History(position)

    @property
    def position(self):
        return self.history.position

    def pile(self, name):
        pile = self.game.table.pile_named[name]
        return " ".join(
            f"<{CODES[card]}>" if depth < self.position.face_down[pile] else CODES[card]
            for depth, card in enumerate(self.position.piles[pile])
        )

    def move(self, request):
        request = parse_move(request) if isinstance(request, str) else request
        return resolve(self.game, self.position, request)

    def play(self, line):
        for text in line.split():
            self.history = self.history.play(self.move(text))
        return self

    def answer(self, request):
        """The move that a request means, or the reason and sentence that refuse it."""
        try:
            return format_move(self.game.table, self.move(request))
        except IllegalMoveError as error:
            return f"{error.reason}: {error}"

    def written(self, moves):
        return [format_move(self.game.table, move) for move in moves]

    def ranked(self):
        moves = legal_moves(self.game, self.position)
        return self.written(best_first(self.game, self.position, moves))

    def moves(self):
        return set(self.ranked())

    def idle_moves(self):
        return {text for text in self.moves() if is_idle(self.game, self.position, self.move(text))}

    def autoplay(self):
        return self.written(autoplay(self.game, self.position))

    def outcome(self):
        if is_won(self.game, self.position):
            return "won"
        if not (moves := legal_moves(self.game, self.position)):
            return "lost"
        return "stuck" if is_stuck(self.game, self.position, moves) else "playing"


def dealt(game, seed):
    return Board(game, game.deal(seed))


def castles(*columns, up=""):
    return _board(CastlesInSpain(), columns, up, "", "")


def astrocyte(*columns, up="", stock="", waste="", **options):
    return _board(Astrocyte(**options), columns, up, stock, waste)


def suit_up_to(top):
    return bytes(card_of(rank, suit_of(top)) for rank in range(1, rank_of(top) + 1))


def _board(game, columns, up, stock, waste):
    game.table = Table(len(columns), game.table.has_stock)
    foundations = [suit_up_to(top) for top in cards(up)]
    position = game.table.position(
        columns=[cards(column) for column in columns],
        face_down=[column.count("<") for column in columns],
        foundations=foundations + [b""] * (FOUNDATIONS - len(foundations)),
        stock=cards(stock)[::-1],
        waste=cards(waste),
    )
    in_play = b"".join(position.piles)
    assert len(set(in_play)) == len(in_play), "a card is written twice"
    return Board(game, position)
