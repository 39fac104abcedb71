"""Each released format has a campaign in tests/formats, which is never written again."""

import json
import shutil
from typing import get_args

import pytest

from tests.support import TESTS, raw_rows
from woundbook import Campaign
from woundbook.domain.decide import RULINGS
from woundbook.domain.events import Event

FORMATS = [1]


def fixture(version):
    campaign = Campaign.open(shutil.copy(TESTS / "formats" / f"format-{version}.woundbook", "."))
    return campaign, json.loads((TESTS / "formats" / f"format-{version}.json").read_text(encoding="utf-8"))


def holds(found, expected):
    """A later release may add fields."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("version", FORMATS)
def test_an_old_campaign_opens_with_the_same_status_and_seal(shell, version):
    campaign, expected = fixture(version)
    for options, status in expected["status"].items():
        assert holds(shell(f"status --json {options}").json, status), options
    assert campaign.verify().seal == expected["seal"]
    for table, columns in expected["tables"].items():
        assert set(columns) <= set(campaign.sql(f"select * from {table}").columns)


@pytest.mark.parametrize("version", FORMATS)
def test_an_old_campaign_can_be_played_on_and_corrected(version):
    campaign, expected = fixture(version)
    campaign.record("add Newcomer hp 5\namend 1 session The old ford")
    assert campaign.verify(expected["seal"]).ok
    assert "The old ford" in campaign.report(1).html()


def test_the_first_fixture_is_worth_keeping():
    """It holds every verb, event and kind of correction of its format."""
    campaign, _ = fixture(1)
    stored = b"".join(state for (state,) in raw_rows(campaign, "SELECT state FROM stored_events")).decode()
    events = [kind.model_fields["type"].default for kind in get_args(get_args(Event)[0])]
    wanted = [f'"type":"{name}"' for name in events] + [f'"verb":"{verb}"' for verb in RULINGS]
    wanted += [f'"kind":"{kind}"' for kind in ("amend", "insert", "void", "undo", "redo")]
    assert [words for words in wanted if words not in stored] == []
