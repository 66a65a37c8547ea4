"""The deal as text, for a terminal."""

import re

import pytest

from tests.api.client import TEXT, notations
from tests.support.playthroughs import PLAYTHROUGHS, playthrough


def column(board, name):
    """The words printed under a column's name."""
    (section,) = (part for part in board.split("\n\n") if part.startswith("t1 "))
    heading, *rows = section.splitlines()
    start = re.search(rf"\b{name}\b", heading).start()
    return [cell for row in rows if (cell := row[start : start + 2].strip())]


def test_every_route_that_answers_with_the_deal_draws_it(api):
    created = api.post("/v1/deals", {"game": "astrocyte"}, TEXT)
    assert (created.status_code, created.mimetype) == (201, "text/plain")
    assert created.location.rpartition("/")[2] in created.text

    deal = api.deal()
    for action in ("moves", "undo", "redo", "restart", "autoplay", "resign"):
        response = deal.post(action, {"move": "t7-t4"} if action == "moves" else {}, TEXT)
        assert (response.status_code, response.mimetype) == (200, "text/plain")
        assert response.text == deal.get(headers=TEXT).text
        assert deal.id in response.text


@pytest.mark.parametrize("line", PLAYTHROUGHS, ids=str)
def test_the_board_shows_the_cards_and_the_legal_moves_in_80_columns(api, line):
    deal = line.played(api, short_by=len(line.moves) // 2)
    view, board = deal.read(), deal.get(headers=TEXT).text
    for pile in view["piles"]:
        if pile["kind"] == "tableau":
            cards = ["##"] * pile["face_down"] + pile["cards"]
            assert column(board, pile["id"]) == (cards or ["--"])
        else:
            assert {pile["id"], *pile["cards"][-1:]} <= set(board.split())
    shown = re.findall(r"\b(?:t\d+|stock|waste)-\w+", board)
    assert shown == notations(view["legal_moves"])
    assert max(map(len, board.splitlines())) <= 80


@pytest.mark.parametrize("ending", ["won", "lost", "stuck"])
def test_the_board_says_how_the_game_ended(api, ending):
    assert ending in playthrough(ending).played(api).get(headers=TEXT).text.lower()


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("*/*", "application/json"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("text/plain;q=0", "application/json"),
        ("image/png", "application/json"),
        ("text/plain; charset=utf-8", "text/plain"),
        ("TEXT/PLAIN", "text/plain"),
        ("text/plain, */*", "text/plain"),
        ("application/json;q=0.5, text/plain", "text/plain"),
    ],
)
def test_text_is_sent_only_when_preferred(api, accept, media_type):
    assert api.deal().get(headers={"Accept": accept}).mimetype == media_type


def test_a_seed_cannot_send_escape_codes_to_the_terminal(api):
    board = api.deal(seed="\x1b[2J\r\x9b").get(headers=TEXT).text
    assert board.replace("\n", "").isprintable()
