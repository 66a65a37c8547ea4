"""Whole recorded games, as a client would send them."""

import csv
from typing import NamedTuple

from tests.support.processes import ROOT


class Playthrough(NamedTuple):
    new_deal: dict
    ending: str
    moves: list[str]


def playthroughs(ending=None):
    with (ROOT / "tests/data/playthroughs.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [
        Playthrough(
            {
                "game": row["game"],
                "seed": row["seed"],
                "options": {} if row["draw"] == "-" else {"draw": row["draw"]},
            },
            row["ending"],
            row["moves"].split(),
        )
        for row in rows
        if ending in (None, row["ending"])
    ]
