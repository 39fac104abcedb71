"""The report as chat messages, and posted to a stand-in for Discord on loopback."""

import pytest

from tests.reports.discord_stand_in import HANG_UP, TOKEN, stand_in


@pytest.fixture
def channel(monkeypatch):
    with stand_in() as channel:
        monkeypatch.setenv("WOUNDBOOK_DISCORD_WEBHOOK", channel.address)
        yield channel
    assert channel.offences == []


@pytest.fixture
def messages(demo, shell):
    demo.record("\n".join(f"note @everyone 🎲 {number} {'word ' * 60}" for number in range(25)))
    return shell("report --format discord --json").json["messages"]


def test_messages_are_within_the_limit_and_split_at_line_ends(demo, messages):
    assert len(messages) > 3 and all(len(text.encode("utf-16-le")) <= 4000 for text in messages)
    whole = demo.report().markdown().replace("@", "@\u200b")
    assert [line for text in messages for line in text.splitlines() if line] == list(filter(None, whole.splitlines()))


def test_posting_keeps_to_the_rate_limit_and_attaches_the_page(demo, messages, channel, shell):
    channel.burst, channel.script = 2, {3: (429, {"retry_after": 0.05})}
    said = shell("report --post").said
    assert channel.messages == messages and channel.files == {"report.html": demo.report().html().encode()}
    assert TOKEN not in said and TOKEN.encode() not in demo.path.read_bytes()


@pytest.mark.parametrize("trouble", [(500, {}), HANG_UP])
def test_a_post_that_stops_half_way_says_how_to_go_on(messages, channel, shell, trouble):
    channel.script = {3: trouble}
    said = shell("report --post", 1).said
    assert channel.messages == messages[:2] and "--start-at 3" in said and TOKEN not in said
    shell("report --post --start-at 3")
    assert channel.messages == messages


def test_the_referees_report_is_never_posted(demo, channel, shell):
    assert "never posted" in shell("report --post --referee", 1).err and channel.requests == 0


def test_with_no_webhook_it_says_where_to_find_one(demo, shell, monkeypatch):
    monkeypatch.delenv("WOUNDBOOK_DISCORD_WEBHOOK", raising=False)
    assert "WOUNDBOOK_DISCORD_WEBHOOK is not set" in shell("report --post", 1).err
