"""Whole games from tests/data/playthroughs.tsv."""

import csv
from pathlib import Path
from typing import NamedTuple


class Playthrough(NamedTuple):
    game: str
    options: dict
    seed: str
    ending: str
    moves: list

    def __str__(self):
        return "/".join((self.game, *self.options.values(), self.seed, self.ending))

    def deal(self, api):
        return api.deal(self.game, self.seed, **self.options)

    def played(self, api, short_by=0):
        deal = self.deal(api)
        deal.do("moves", moves=self.moves[: len(self.moves) - short_by])
        return deal


def _read():
    text = (Path(__file__).parents[1] / "data" / "playthroughs.tsv").read_text()
    for row in csv.DictReader(text.splitlines(), delimiter="\t"):
        options = {} if row["draw"] == "-" else {"draw": row["draw"]}
        yield Playthrough(row["game"], options, row["seed"], row["ending"], row["moves"].split())


PLAYTHROUGHS = list(_read())


def playthrough(ending, game="astrocyte"):
    return next(each for each in PLAYTHROUGHS if (each.game, each.ending) == (game, ending))


def shuttling(api):
    """A stuck deal, and two idle moves that can be repeated for ever."""
    deal = playthrough("stuck", "castles-in-spain").played(api)
    there = deal.read()["legal_moves"][0]
    return deal, [there["move"], f"{there['to']}-{there['from']}x{there['count']}"]
