"""Reloads, lost replies, second tabs, and things that the server has forgotten."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE

ASTROCYTE = {"game": "astrocyte", "seed": "42"}


def test_a_newcomer_plays_after_one_click_and_a_reload_resumes(make_table):
    table = make_table(PHONE).visit()
    table.button("Deal")
    expect(table.page.locator("[data-card]")).to_have_count(52)
    table.play([table.on_server()["legal_moves"][0]["move"]])
    deal = table.kept("deal")
    table.page.reload()
    table.expect_moves(1)
    table.assert_in_step()
    assert [each["id"] for each in table.api("GET", "/players/me/deals")["deals"]] == [deal]


@pytest.mark.parametrize("reload", [False, True], ids=["waiting", "reloading"])
def test_a_move_whose_reply_is_lost_is_retried_with_its_key(table, reload):
    table.provokes("ERR_CONNECTION_RESET", "/moves")
    table.resume(ASTROCYTE)
    sent, line = [], {"up": False}

    def lose_reply(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data))
        if line["up"]:
            route.continue_()
        else:
            route.fetch()
            route.abort("connectionreset")

    table.page.route("**/moves", lose_reply)
    table.tap(table.card_point("4C"))
    banner = table.page.locator("#connection")
    expect(banner).to_contain_text("Connection lost")
    if reload:
        table.page.reload()
        expect(banner).to_contain_text("Connection lost")
    with table.page.expect_response("**/moves") as answer:
        line["up"] = True
    assert answer.value.headers["idempotent-replayed"] == "true"
    expect(banner).to_be_empty()
    table.assert_in_step()
    assert len(sent) > 1
    assert len(set(sent)) == 1
    assert '"version":0' in sent[0][1]
    assert table.history() == ["t2-t7"]
    assert table.kept("pending") is None


def test_a_second_tab_catches_up_and_does_not_play_its_stale_move(make_table):
    first = make_table().resume(ASTROCYTE)
    second = make_table(beside=first).visit()
    second.provokes(409, "/moves")
    first.play(["t2-t7"])
    with second.page.expect_response("**/moves") as answer:
        second.tap(second.card_point("5D"))
    assert answer.value.json()["code"] == "version_conflict"
    expect(second.message).to_contain_text("another tab")
    second.assert_in_step()
    second.play(["t7-t4x2"])
    assert second.history() == ["t2-t7", "t7-t4x2"]


@pytest.mark.parametrize("lost", ["deal", "player"])
def test_play_starts_afresh_when_the_server_has_forgotten(table, lost):
    table.provokes(404 if lost == "deal" else 401, r"/v1/deals\S*")
    table.visit().deal(source="Random")
    token = table.kept("token")
    table.api("DELETE", f"/deals/{table.kept('deal')}" if lost == "deal" else "/players/me")
    table.page.reload()
    expect(table.dialog("New game")).to_contain_text("no longer on the server")
    table.deal(source="Random").assert_in_step()
    assert (table.kept("token") == token) == (lost == "deal")
