"""What a solver process can be asked. Jobs and their results are JSON."""

import secrets
from collections.abc import Callable
from typing import Any

from engine.game import Game
from engine.games import game_with
from engine.history import History
from engine.solver.hindsight import last_winnable
from engine.solver.lines import known_wins, pack_line
from engine.solver.search import Budget, Verdict
from engine.solver.solve import solve
from engine.solver.winnable import first_winnable

Job = dict[str, Any]


def new_seed() -> str:
    return secrets.token_hex(16)


def winnable_job(game: Game) -> Job:
    """Gives `verdict`, and if that is `winnable`, `seed` and `line`."""
    return {"kind": "winnable", "game": game.id, "options": game.chosen}


def position_job(kind: str, game: Game, history: History, lines: tuple[bytes, ...]) -> Job:
    """Gives `verdict`, and any winning `line` found. An `analysis` also looks for `undo_steps`."""
    details = {"history": history.to_bytes().hex(), "lines": [line.hex() for line in lines]}
    return winnable_job(game) | {"kind": kind, **details}


def perform(job: Job, seconds_left: Callable[[], float]) -> Job:
    def out_of_time() -> bool:
        return seconds_left() <= 0

    game = game_with(job["game"], **job["options"])
    if job["kind"] == "winnable":
        if found := first_winnable(game, iter(new_seed, None), out_of_time):
            seed, solution = found
            line = pack_line(game.deal(seed), solution)
            return {"verdict": Verdict.WINNABLE, "seed": seed, "line": line.hex()}
        return {"verdict": Verdict.UNKNOWN}

    history = History.from_bytes(bytes.fromhex(job["history"]))
    verdict, solution = solve(game, history.position, Budget(out_of_time))
    if verdict is Verdict.WINNABLE:
        return {"verdict": verdict, "line": pack_line(history.position, solution).hex()}
    if verdict is Verdict.UNWINNABLE and job["kind"] == "analysis":
        wins = known_wins(map(bytes.fromhex, job["lines"]))
        if back := last_winnable(game, history, wins, seconds_left):
            line = pack_line(back.position, back.solution)
            return {"verdict": verdict, "line": line.hex(), "undo_steps": back.undo_steps}
    return {"verdict": verdict}
