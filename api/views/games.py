"""A game's description."""

from typing import Any

from engine.game import Game
from engine.solver.solve import has_solver


def describe_game(game: type[Game]) -> dict[str, Any]:
    return {
        "id": game.id,
        "name": game.name,
        "rules": game.rules,
        "has_solver": has_solver(game()),
        "options": [
            {
                "name": option.name,
                "description": option.description,
                "values": option.values,
                "default": option.values[0],
            }
            for option in game.options
        ],
    }
