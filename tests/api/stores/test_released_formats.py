"""Records as releases stored them. Add samples for a new format; never rewrite the old ones."""

import base64
import json

import pytest

from api.app import build_app
from api.services.records import FORMAT
from api.settings import read_settings
from tests.support.processes import ROOT

SAMPLES = ROOT / "tests/data/records"


def samples(kind):
    files = sorted(SAMPLES.glob(f"format-*-{kind}.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def notation(moves):
    return " ".join(move["move"] for move in moves)


def test_the_current_format_has_samples():
    assert FORMAT in {base64.b64decode(sample["base64"])[0] for sample in samples("deals")}


@pytest.mark.parametrize("sample", samples("deals"), ids=lambda sample: sample["key"][-6:])
def test_a_stored_deal_opens_whole(store, sample):
    store.save(sample["key"], None, base64.b64decode(sample["base64"]), None)
    client = build_app(read_settings({}), store).test_client()
    path = f"/v1/deals/{sample['shows']['id']}"

    deal = client.get(path).json
    assert {name: deal[name] for name in sample["shows"]} == sample["shows"]
    assert ("seed" in deal) == ("seed" in sample["shows"])
    assert notation(client.get(f"{path}/history").json["moves"]) == sample["history"]
    if steps := len(sample["redo"].split()):
        redone = client.post(f"{path}/redo", json={"steps": steps}).json
        assert notation(redone["applied"]) == sample["redo"]
