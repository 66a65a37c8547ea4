"""Seeded random games, for properties that every game must have."""

from functools import cache
from random import Random

from engine.cards import card_of, rank_of
from engine.history import History
from engine.moves import is_idle, legal_moves
from engine.position import Position
from tests.engine.board import suit_up_to

# Random play from a fresh deal seldom empties a column, so most games get a head start.
RANKS_ALREADY_UP = (0, 0, 0, 2, 4, 5, 6, 7, 8, 9, 10, 11)
LONGEST_GAME = 60


@cache
def random_games(game):
    """For each game played, its history before the first move and after every one."""
    return [_play(game, seed, rank) for seed, rank in enumerate(RANKS_ALREADY_UP)]


def positions(game, every=1):
    return [h.position for played in random_games(game) for h in played[::-every]]


def with_hidden_cards_shuffled(position, random):
    piles = list(zip(position.piles, position.face_down, strict=True))
    hidden = [card for cards, down in piles for card in cards[:down]]
    random.shuffle(hidden)
    shuffled = (bytes(hidden.pop() for _ in range(down)) + cards[down:] for cards, down in piles)
    return Position(tuple(shuffled), position.face_down)


def _play(game, seed, rank):
    random = Random(seed)
    played = [History(_head_start(game, game.deal(str(seed)), rank))]
    while len(played) <= LONGEST_GAME:
        position = played[-1].position
        if not (moves := legal_moves(game, position)):
            break
        weights = [1 if is_idle(game, position, move) else 5 for move in moves]
        played.append(played[-1].play(random.choices(moves, weights)[0]))
    return played


def _head_start(game, position, rank):
    """The deal with every card up to `rank` lifted out of it onto the foundations."""
    if not rank:
        return position
    table = game.table
    piles = [bytes(card for card in cards if rank_of(card) > rank) for cards in position.piles]
    columns = [piles[pile] for pile in table.columns]
    return table.position(
        columns=columns,
        face_down=[max(0, len(cards) - 1) if game.deals_face_down else 0 for cards in columns],
        foundations=[suit_up_to(card_of(rank, suit)) for suit in range(4)],
        stock=piles[table.stock] if table.has_stock else b"",
    )
