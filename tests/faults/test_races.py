"""Clients race on one deal, through two replicas."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.clients import DRAW, DRAWING_DEAL, Client, new_key
from tests.faults.setups import api_replicas, durable_redis

RACERS = 8


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("races")
    with durable_redis(folder / "redis") as redis, api_replicas(folder, redis.url) as servers:
        yield servers


@pytest.fixture
def racers(servers):
    racers = [Client(servers[n % 2].port) for n in range(RACERS)]
    yield racers
    for racer in racers:
        racer.close()


@pytest.fixture
def deal_id(servers):
    return servers[0].deal(**DRAWING_DEAL, seed="198")["id"]


def race(racers, path, body, key=None):
    start = threading.Barrier(len(racers))

    def run(racer):
        start.wait()
        return racer.once("POST", path, body, key)

    with ThreadPoolExecutor(len(racers)) as pool:
        return list(pool.map(run, racers))


def test_with_the_same_version_one_wins(racers, deal_id):
    for version in range(20):
        answers = race(racers, f"/v1/deals/{deal_id}/moves", {"move": DRAW, "version": version})
        outcomes = Counter((answer.status, answer.body.get("code")) for answer in answers)
        assert outcomes == {(200, None): 1, (409, "version_conflict"): RACERS - 1}
        assert {answer.body["version"] for answer in answers} == {version + 1}
    assert racers[0].history(deal_id) == [DRAW] * 20


def test_with_the_same_key_there_is_one_effect(racers, deal_id):
    for version in range(20):
        answers = race(racers, f"/v1/deals/{deal_id}/moves", {"move": DRAW}, new_key())
        outcomes = Counter((answer.status, answer.replayed) for answer in answers)
        assert outcomes == {(200, False): 1, (200, True): RACERS - 1}
        assert {answer.body["version"] for answer in answers} == {version + 1}
    assert racers[0].history(deal_id) == [DRAW] * 20


def test_with_the_same_key_one_deal_is_created(racers):
    for _ in range(10):
        answers = race(racers, "/v1/deals", DRAWING_DEAL, new_key())
        outcomes = Counter((answer.status, answer.replayed) for answer in answers)
        assert outcomes == {(201, False): 1, (201, True): RACERS - 1}
        assert len({(answer.body["id"], answer.body["seed_hash"]) for answer in answers}) == 1


def test_with_neither_each_answered_move_appears_once(racers, deal_id):
    path = f"/v1/deals/{deal_id}"
    answers = [answer for _ in range(3) for answer in race(racers, f"{path}/moves", {"move": DRAW})]
    assert {answer.status for answer in answers} == {200}
    answers.sort(key=lambda answer: answer.body["version"])
    assert [answer.body["version"] for answer in answers] == list(range(1, 3 * RACERS + 1))
    assert racers[0].history(deal_id) == [DRAW] * len(answers)
    drawn = {
        pile["cards"][-1]
        for answer in answers
        for pile in answer.body["piles"]
        if pile["id"] == "waste"
    }
    assert len(drawn) == len(answers)
