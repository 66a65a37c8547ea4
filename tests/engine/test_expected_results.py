"""Checks the engine against the tables in tests/data, which were computed apart from it."""

import csv
from pathlib import Path

import pytest

from engine.games import game_with
from engine.moves import legal_moves
from tests.engine.board import dealt

DATA = Path(__file__).parents[1] / "data"


def each_row(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t"))
    return pytest.mark.parametrize("row", rows, ids=["/".join([*r.values()][:4]) for r in rows])


def start_of(row):
    options = {} if row["draw"] == "-" else {"draw": row["draw"]}
    return dealt(game_with(row["game"], **options), row["seed"])


def count_lines(game, position, depth):
    moves = legal_moves(game, position)
    if depth == 1:
        return len(moves)
    return sum(count_lines(game, position.after(move), depth - 1) for move in moves)


@each_row("perft.tsv")
def test_number_of_lines(row):
    board = start_of(row)
    assert count_lines(board.game, board.position, int(row["depth"])) == int(row["lines"])


@each_row("playthroughs.tsv")
def test_playthrough(row):
    board = start_of(row)
    for move in row["moves"].split():
        assert move in board.moves()
        assert board.answer(move) == move
        board.play(move)
    assert board.outcome() == row["ending"]
    assert board.history.undo(board.history.move_count).position == start_of(row).position
