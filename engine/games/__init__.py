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
    """The shared instance of a registered game with these options."""
    return GAMES[game_id](**chosen)


def variants(game: type[Game]) -> list[Game]:
    """The game under every combination of its options."""
    names = [option.name for option in game.options]
    combinations = product(*(option.values for option in game.options))
    return [game(**dict(zip(names, values, strict=True))) for values in combinations]
