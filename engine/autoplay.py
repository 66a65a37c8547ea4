"""Sends cards to the foundations when that cannot cost the game."""

from engine.cards import DECK, SUITS, suit_of
from engine.game import Game
from engine.moves import foundations_by_next_card, is_safe
from engine.outcome import is_won
from engine.position import Move, Position


def autoplay(game: Game, position: Position) -> list[Move]:
    """Every safe card, and then all the rest if that wins."""
    moves = []
    while move := _next_up(game, position, only_safe=True):
        moves.append(move)
        position = position.after(move)
    return moves + finishing_moves(game, position)


def can_finish(game: Game, position: Position) -> bool:
    """Most positions are ruled out at a glance, by a card that covers a lower one of its suit."""
    for pile in game.table.columns:
        lowest = [len(DECK)] * len(SUITS)
        for card in position.face_up(pile):
            if card > lowest[suit_of(card)]:
                return False
            lowest[suit_of(card)] = card
    return bool(finishing_moves(game, position))


def finishing_moves(game: Game, position: Position) -> list[Move]:
    """The foundation moves that win, if no card is face down and they alone do; else none."""
    if any(position.face_down):
        return []
    moves = []
    # One foundation move never prevents another, so any order finds the win if there is one.
    while move := _next_up(game, position, only_safe=False):
        moves.append(move)
        position = position.after(move)
    return moves if is_won(game, position) else []


def _next_up(game: Game, position: Position, only_safe: bool) -> Move | None:
    """The lowest card that can go up, so that the foundations rise evenly."""
    table = game.table
    piles = position.piles
    sources = list(table.columns)
    # Where the tableau blocks the draw, a waste card sent up can force its successor up too
    # early, so the waste waits until there is nothing left to draw.
    if table.has_stock and not (game.tableau_blocks_draw and piles[table.stock]):
        sources.append(table.waste)
    homes = foundations_by_next_card(game, position)
    ready = [
        (piles[pile][-1], pile) for pile in sources if piles[pile] and piles[pile][-1] in homes
    ]
    for card, pile in sorted(ready):
        if not only_safe or is_safe(game, position, card):
            return Move(pile, homes[card][0])
    return None
