import os
import shlex

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Ran, Table
from woundbook import Campaign, data
from woundbook.cli.app import run

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("WOUNDBOOK_CAMPAIGN", "NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    yield
    os.chmod(tmp_path, 0o700)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def book():
    return Campaign.create("book", seed=1)


@pytest.fixture
def demo():
    campaign = Campaign.create("demo", seed=7)
    campaign.record(data.text("demo.txt"), accept=True)
    return campaign


@pytest.fixture
def shell(capsys):
    """Runs the words after `woundbook` in this process, and checks the exit status."""

    def call(words, status=0):
        found = run(shlex.split(words))
        ran = Ran(*capsys.readouterr())
        assert found == status, ran
        return ran

    return call
