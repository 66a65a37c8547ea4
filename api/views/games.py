"""A game's description."""

from typing import Any

from engine.game import Game


def describe_game(game: type[Game]) -> dict[str, Any]:
    return {
        "id": game.id,
        "name": game.name,
        "rules": game.rules,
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
