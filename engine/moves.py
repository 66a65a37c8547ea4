"""Lists the legal moves of a position. Nothing here looks at a face-down card."""

from engine.cards import ACE, BUILDS_ON, Card, is_red, rank_of
from engine.game import Game
from engine.position import Move, Position


def legal_moves(game: Game, position: Position) -> list[Move]:
    """Every legal move, in no useful order; `ranking` sorts them for players."""
    table = game.table
    moves = _card_moves(game, position)
    can_draw = table.has_stock and position.piles[table.stock]
    if can_draw and not _blocking(game, position, moves):
        moves.append(Move(table.stock, table.waste))
    return moves


def draw_blockers(game: Game, position: Position) -> list[Move]:
    """The moves that keep the player from drawing."""
    return _blocking(game, position, _card_moves(game, position))


def is_idle(game: Game, position: Position, move: Move) -> bool:
    """Whether a legal move only shifts cards sideways."""
    source, target, size = move
    table = game.table
    if not (table.is_column(source) and table.is_column(target)):
        return False
    if position.piles[target]:
        return splits_run(position, move)
    return len(position.piles[source]) == size


def splits_run(position: Position, move: Move) -> bool:
    """Whether the moved cards lie on a face-up card that they build on."""
    source, _, size = move
    cards = position.piles[source]
    left = len(cards) - size
    return left > position.face_down[source] and cards[left - 1] in BUILDS_ON[cards[left]]


def run_length(cards: bytes) -> int:
    """How many of these face-up cards, counted from the top, form a run."""
    length = min(1, len(cards))
    while length < len(cards) and cards[-length - 1] in BUILDS_ON[cards[-length]]:
        length += 1
    return length


def fills_empty_column(game: Game, card: Card) -> bool:
    return game.empty_column_rank is None or game.empty_column_rank == rank_of(card)


def foundations_by_next_card(game: Game, position: Position) -> dict[Card, list[int]]:
    """The foundations that each card could go to now: one, or for an ace all the empty ones."""
    empty = []
    homes = {}
    for pile in game.table.foundations:
        if cards := position.piles[pile]:
            homes[cards[-1] + 4] = [pile]
        else:
            empty.append(pile)
    if empty:
        homes.update(dict.fromkeys(range(4), empty))
    return homes


def is_safe(game: Game, position: Position, card: Card) -> bool:
    """Whether no card still in play could need to build on this one."""
    rank = rank_of(card)
    if rank <= ACE + 1:
        return True
    foundations = (position.piles[pile] for pile in game.table.foundations)
    return sum(len(f) >= rank - 1 and is_red(f[0]) != is_red(card) for f in foundations) == 2


def _card_moves(game: Game, position: Position) -> list[Move]:
    """Every legal move but the draw."""
    table = game.table
    piles = position.piles
    homes = foundations_by_next_card(game, position)
    column_topped_by = {piles[pile][-1]: pile for pile in table.columns if piles[pile]}
    empty = [pile for pile in table.columns if not piles[pile]]
    longest = game.longest_move(len(empty))
    longest_to_empty = game.longest_move(len(empty) - 1) if empty else 0

    movable = [(pile, position.face_up(pile)) for pile in column_topped_by.values()]
    if table.has_stock and piles[table.waste]:
        movable.append((table.waste, piles[table.waste][-1:]))

    moves: list[Move] = []
    for source, cards in movable:
        if cards[-1] in homes:
            moves += [Move(source, target, 1) for target in homes[cards[-1]]]
        for size in range(1, min(longest, run_length(cards)) + 1):
            card = cards[-size]
            for base in BUILDS_ON[card]:
                if base in column_topped_by:
                    moves.append(Move(source, column_topped_by[base], size))
            if size <= longest_to_empty and fills_empty_column(game, card):
                moves += [Move(source, target, size) for target in empty]
    return moves


def _blocking(game: Game, position: Position, moves: list[Move]) -> list[Move]:
    if not game.tableau_blocks_draw:
        return []
    waste = game.table.waste
    return [move for move in moves if move.source != waste and not is_idle(game, position, move)]
