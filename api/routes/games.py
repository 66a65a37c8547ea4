from flask import Blueprint, Response

from api.http.answers import json_answer
from api.problems import Code, ProblemError
from api.schemas.fields import find_game
from api.views.games import describe_game
from engine.game import Game
from engine.games import GAMES

routes = Blueprint("games", __name__, url_prefix="/v1/games")


@routes.get("")
def list_games() -> Response:
    return json_answer({"games": [describe_game(game) for game in GAMES.values()]})


@routes.get("/<game>")
def get_game(game: str) -> Response:
    return json_answer(describe_game(game_in_path(game)))


def game_in_path(name: str) -> type[Game]:
    if game := find_game(name):
        return game
    raise ProblemError(Code.NOT_FOUND, f"There is no such game. Choose from {', '.join(GAMES)}.")
