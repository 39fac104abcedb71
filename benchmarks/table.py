"""What a referee waits for at the table: jotted lines, long waits, a hit beside a reader, monsters and a backup."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks import workloads
from benchmarks.books import BIN, DECADE, QUICK_ROUNDS, SLOW_ROUNDS, book_of, campaign_from, on_a_copy
from benchmarks.results import Measure, amount, ratio
from benchmarks.timing import Job, copy, cost_of, side_by_side
from woundbook import Campaign

HIT = ("hit", "Ann", "--with", "axe", "--at", "head", "--for", "1")
AILING = """add Ann hp 20
add Dob hp 20
add Troll foe hp 40 regenerates 3
hurt Troll for 30
inflict Dob with poisoned for 3 rounds loses 1
"""
THIRTY = "\n".join(
    [*(f"add {name} con 10 hp 900" for name in workloads.PARTY), "add Goblin count 24 foe hp 900", "fight"]
)
JOTTED = ("ann hits gob 2 for 3", "gob14 -> Bors 2", "Cade is bitten by Goblin 9 for 3 points of damage.", "gob3 -1")


def measure(folder: Path) -> Iterator[Measure]:
    ailing = campaign_from(AILING, folder / "ailing.woundbook")
    (folder / "monsters.md").write_text(workloads.stat_blocks(500), encoding="utf-8")
    jobs = {
        "hit": on_a_copy(ailing, *HIT),
        "week": on_a_copy(ailing, "wait", "7d"),
        "status": on_a_copy(ailing, "status"),
        "bestiary": on_a_copy(ailing, "bestiary", "add", folder / "monsters.md"),
    }
    costs = {name: cost.seconds for name, cost in side_by_side(jobs, QUICK_ROUNDS).items()}
    yield ratio("a week with a regenerating troll and a poisoned hireling / a hit", costs["week"], costs["hit"], 2)
    yield ratio("500 creatures into the bestiary / status", costs["bestiary"], costs["status"], 10)
    thirty = Campaign(campaign_from(THIRTY, folder / "thirty.woundbook"))
    yield amount("a jotted line among 30 characters, read and decided", _jotted_line(thirty.preview), "ms", 20)
    yield amount("a jotted line among 30 characters, stored as well", _jotted_line(thirty.enter), "ms", 20)
    yield _hit_beside_a_report(folder)
    backup = Campaign(book_of(folder, DECADE).path).backup(folder / "backups")
    yield amount("a backup of 30,000 entries", backup.size / 10**6, "MB", 10)


def _jotted_line(take: Callable[[str], object]) -> float:
    """The median, in milliseconds."""
    times = []
    for line in JOTTED * 25:
        began = perf_counter()
        take(line)
        times.append(perf_counter() - began)
    return 1000 * median(times)


def _hit_beside_a_report(folder: Path) -> Measure:
    book = book_of(folder, DECADE)
    copy(book.path, book.scratch)
    hit = Job([BIN / "woundbook", *HIT, "-c", book.scratch])
    alone, beside = [], []
    for _ in range(SLOW_ROUNDS):
        alone.append(cost_of(hit).seconds)
        with subprocess.Popen([BIN / "woundbook", "report", "--all", "-c", book.scratch], stdout=subprocess.DEVNULL):
            sleep(1)
            beside.append(cost_of(hit).seconds)
    return ratio("a hit during report --all / a hit alone", median(beside), median(alone), 2)
