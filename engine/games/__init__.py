"""The registry: a game listed here is served, documented and put under the shared tests."""

from functools import cache
from itertools import product

from engine.game import Game
from engine.games.astrocyte import Astrocyte
from engine.games.castles_in_spain import CastlesInSpain

GAMES: dict[str, type[Game]] = {
    game.id: game
    for game in (
        CastlesInSpain,
        Astrocyte,
    )
}


@cache
def game_with(game_id: str, /, **chosen: str) -> Game:
    """The shared instance of a game with these options. Raises `LookupError` if there is none."""
    game = GAMES[game_id]
    known = {(option.name, value) for option in game.options for value in option.values}
    if not known.issuperset(chosen.items()):
        raise LookupError(f"{game.name} has no such options: {chosen}")
    return game(**chosen)


def variants(game: type[Game]) -> list[Game]:
    """The game under every combination of its options."""
    names = [option.name for option in game.options]
    combinations = product(*(option.values for option in game.options))
    return [game(**dict(zip(names, values, strict=True))) for values in combinations]
