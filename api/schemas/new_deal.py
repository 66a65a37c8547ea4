"""The body of a request for a new deal."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from api import limits
from api.schemas.fields import GameName, RequestSchema, Seed, plain_name, quoted
from engine.game import Game
from engine.games import game_with


class Options(fields.Field[dict[str, Any]]):
    """Which names and values are right depends on the game, so the schema judges them."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError('Must be an object, such as {"draw": "any_time"}.')
        return {name: choice for name, choice in value.items() if choice is not None}


class NewDeal(RequestSchema):
    """Which game to deal, and how."""

    game = GameName(required=True, metadata={"description": "The `id` or name of a game."})
    seed = Seed(
        validate=validate.Length(
            min=1, max=limits.SEED_CHARACTERS, error="Must be {min} to {max} characters long."
        ),
        metadata={"description": "The same seed always deals the same cards. Default: random."},
    )
    options = Options()

    @post_load
    def _choose_options(self, data: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        """Replaces `game` by the game with its options chosen."""
        game: type[Game] = data["game"]
        chosen: dict[str, str] = {}
        for given_name, given_value in data.pop("options", {}).items():
            try:
                name, value = _choice(game, given_name, given_value)
                if chosen.setdefault(name, value) != value:
                    raise ValueError("Is given twice, with different values.")
            except ValueError as error:
                raise ValidationError({given_name: [str(error)]}, "options") from None
        return data | {"game": game_with(game.id, **chosen)}


def _choice(game: type[Game], name: str, value: object) -> tuple[str, str]:
    option = next((o for o in game.options if plain_name(o.name) == plain_name(name)), None)
    if option is None:
        known = ", ".join(option.name for option in game.options) or "none"
        raise ValueError(f"{game.name} has no option {quoted(name)}. Its options: {known}.")
    for known in option.values:
        if isinstance(value, str) and plain_name(known) == plain_name(value):
            return option.name, known
    raise ValueError(f"Must be one of {', '.join(option.values)}.")
