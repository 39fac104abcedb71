"""`make formats`: write the newest format's files afresh. Once a format is released, its files never change."""

import json
import shutil
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.formats.shapes import facts_about
from woundbook import Campaign
from woundbook.campaign.storage.records import FORMAT, Record
from woundbook.cli.app import run
from woundbook.projections.history import tables

FOLDER = Path(__file__).parent.absolute()
STATUS_OPTIONS = ("", "--players", "--at 30", "--at 30 --as-written", "--at 50")
LOG_FIELDS = ("entry", "kind", "status", "text", "day", "time")


def write(name, text):
    (FOLDER / f"format-{FORMAT}{name}").write_text(text, encoding="utf-8", newline="\n")


def answer_to(words):
    with redirect_stdout(StringIO()) as printed:
        assert run([*words.split(), "--json"]) == 0
    return json.loads(printed.getvalue())


def main():
    write(".shapes", "\n".join(facts_about(Record)) + "\n")
    with TemporaryDirectory() as scratch, chdir(scratch):
        campaign = Campaign.create(f"format-{FORMAT}", seed=FORMAT)
        notes = (FOLDER / f"format-{FORMAT}.txt").read_text(encoding="utf-8")
        campaign.record(notes, label="notes.txt", accept=True)
        expected = {
            "seal": campaign.verify().seal,
            "tables": {name: campaign.sql(f"select * from {name}").columns for name in tables.NAMES},
            "status": {options: answer_to(f"status {options}") for options in STATUS_OPTIONS},
        }
        write(".json", json.dumps(expected) + "\n")
        log = [{name: row[name] for name in LOG_FIELDS} for row in answer_to("log")]
        write("-log.json", json.dumps(log) + "\n")
        write(".jsonl", b"".join(campaign.export()).decode())
        shutil.copy(campaign.path, FOLDER)


if __name__ == "__main__":
    main()
