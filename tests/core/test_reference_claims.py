import json

import pytest

import workings


@pytest.mark.parametrize("name", ["claims", "traps"])
def test_every_labelled_claim_gets_an_accepted_verdict(shared, name):
    lines = (shared / "claims" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    wrong = {}
    for case in map(json.loads, lines):
        verdict = workings.check(case["claim"], given=case.get("given", [])).verdict
        if verdict not in case["accept"]:
            wrong[case["claim"]] = verdict
    assert lines
    assert not wrong
