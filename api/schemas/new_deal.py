"""The body of a request for a new deal."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from api import limits
from api.schemas.fields import GameName, RequestSchema, Seed, Text, plain_name, quoted
from api.services.dealer import Order, Source
from engine.game import Game
from engine.games import game_with
from engine.layout.reading import LayoutError, read_layout
from engine.solver.solve import has_solver

_SOURCES: tuple[Source, ...] = ("seed", "layout", "daily", "winnable")


class Options(fields.Field[dict[str, Any]]):
    """Which names and values are right depends on the game, so the schema judges them."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError('Must be an object, such as {"draw": "any_time"}.')
        return {name: choice for name, choice in value.items() if choice is not None}


class NewDeal(RequestSchema):
    """Which game to deal. At most one of `seed`, `layout`, `winnable` and `daily` says how."""

    game = GameName(required=True, metadata={"description": "The `id` or name of a game."})
    seed = Seed(
        validate=validate.Length(
            min=1, max=limits.SEED_CHARACTERS, error="Must be {min} to {max} characters long."
        ),
        metadata={"description": "The same seed always deals the same cards. Default: random."},
    )
    options = Options()
    layout = Text(
        metadata={"description": "A position as text, in the notation of Freecell Solver."}
    )
    winnable = fields.Boolean(metadata={"description": "Deal only what is proven winnable."})
    daily = fields.Boolean(
        metadata={"description": "Today's deal: winnable, and one for each player. Needs a token."}
    )

    @post_load
    def _order(self, data: dict[str, Any], **kwargs: Any) -> dict[str, Order]:
        game = _with_options(data["game"], data.get("options", {}))
        sources = [name for name in _SOURCES if data.get(name, False) is not False]
        source = sources[0] if sources else "random"
        # A daily deal is winnable, so asking for both is no contradiction.
        if len(sources) > 1 and source != "daily":
            raise ValidationError(f"Cannot go with {source}: send one of them.", sources[1])
        if source in ("daily", "winnable") and not has_solver(game):
            raise ValidationError(f"{game.name} has no solver to prove a deal winnable.", source)
        if source == "daily" and game.chosen != game_with(game.id).chosen:
            raise ValidationError("A daily deal is played with the default options.", "options")
        try:
            layout = read_layout(game, data["layout"]) if "layout" in data else None
        except LayoutError as error:
            raise ValidationError(str(error), "layout") from None
        return {"order": Order(game, source, data.get("seed"), layout)}


def _with_options(game: type[Game], options: dict[str, Any]) -> Game:
    chosen: dict[str, str] = {}
    for given_name, given_value in options.items():
        try:
            name, value = _choice(game, given_name, given_value)
            if chosen.setdefault(name, value) != value:
                raise ValueError("Is given twice, with different values.")
        except ValueError as error:
            raise ValidationError({given_name: [str(error)]}, "options") from None
    return game_with(game.id, **chosen)


def _choice(game: type[Game], name: str, value: object) -> tuple[str, str]:
    option = next((o for o in game.options if plain_name(o.name) == plain_name(name)), None)
    if option is None:
        known = ", ".join(option.name for option in game.options) or "none"
        raise ValueError(f"{game.name} has no option {quoted(name)}. Its options: {known}.")
    for known in option.values:
        if isinstance(value, str) and plain_name(known) == plain_name(value):
            return option.name, known
    raise ValueError(f"Must be one of {', '.join(option.values)}.")
