"""Past a stated limit the refusal is quick: each runs in a process with capped processor time and memory."""

from pathlib import Path

import pytest

from tests.support import process

resource = pytest.importorskip("resource", reason="Windows cannot cap a process")


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_AS, (500 * 2**20, 500 * 2**20))


LINES = [
    "day 999999999",
    "wait 999999999 weeks",
    "rest Ann for 3661d",
    "hurt Ann for 999999d999999",
    "hurt Ann for 101d6",
    "hurt Ann for 1d1001",
    "hurt Ann for 99999999999",
    "add Orc count 1000000",
    "hurt Orc 1-999999999 for 1",
    "add " + "n" * 81,
    "note " + "long " * 2001,
]


def test_each_line_past_a_limit_is_refused(book):
    book.enter("add Ann")
    faults = process("record", "-", input="\n".join(LINES), status=1, preexec_fn=capped).err.splitlines()[:-1]
    assert len(faults) == len(LINES) and all("limit" in fault for fault in faults)


@pytest.mark.parametrize("words", [("record",), ("import",), ("rules", "load"), ("rules", "table", "arm")])
def test_a_huge_file_is_refused_unread(book, words):
    with Path("huge").open("wb") as file:
        file.truncate(2**33)
    assert "limit of 10 MB" in process(*words, "huge", status=1, preexec_fn=capped).err


def test_the_most_that_is_allowed_works(book):
    notes = "add Orc count 200 foe\nhurt Orc 1-1000 for 100d1000\nadd Ann hp 1/900\nrest Ann\nday 3660\nadd " + "n" * 80
    assert "Recorded 6 entries" in process("record", "-", input=notes, preexec_fn=capped).out
