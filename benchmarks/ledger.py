"""The everyday commands and the whole-history ones, by the campaign's size and against other ledgers."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import workloads
from benchmarks.books import (
    BIN,
    DECADE,
    EMPTY_TYPER,
    QUICK_ROUNDS,
    SLOW_ROUNDS,
    SMALL,
    START_ROUNDS,
    YEAR,
    Book,
    book_of,
)
from benchmarks.results import Measure, amount, ratio
from benchmarks.timing import Cost, Job, copy, cost_of, side_by_side


def peers(folder: Path, transactions: int) -> dict[str, Job]:
    for name, text in zip(("hledger.journal", "ledger.beancount"), workloads.ledgers(transactions), strict=True):
        (folder / name).write_text(text)
    wanted: dict[str, list[str | Path]] = {
        "hledger": ["-f", folder / "hledger.journal", "bal"],
        "bean-check": ["-C", folder / "ledger.beancount"],
    }
    programs = {name: shutil.which(name, path=f"{BIN}{os.pathsep}{os.environ['PATH']}") for name in wanted}
    return {name: Job([program, *wanted[name]]) for name, program in programs.items() if program}


def against_peer(what: str, costs: dict[str, Cost], peer: str, most: float | None) -> Measure:
    if peer not in costs:
        return f"{what} / {peer}", f"not measured: {peer} is not installed", f"{most}x" if most else "", None
    return ratio(f"{what} / {peer}", costs[what].seconds, costs[peer].seconds, most)


def measure(folder: Path) -> Iterator[Measure]:
    small, year, decade = (book_of(folder, size) for size in (SMALL, YEAR, DECADE))
    quick, small_quick, slow = decade.quick(), small.quick(), decade.slow()
    jobs = {key: job for name in quick for key, job in ((name, quick[name]), (f"small {name}", small_quick[name]))}
    costs = side_by_side(jobs, QUICK_ROUNDS)
    for name in quick:
        seconds = costs[name].seconds, costs[f"small {name}"].seconds
        yield ratio(f"{name}: 30,000 / 300 entries", *seconds, 1.5 if name == "report" else 1.2)
    start = side_by_side({"status": quick["status"], "typer": EMPTY_TYPER}, START_ROUNDS)
    yield ratio("status / an empty Typer command", start["status"].seconds, start["typer"].seconds, 1.7)

    jobs = slow | {f"year {name}": job for name, job in year.slow().items()} | {"status": quick["status"]}
    costs |= side_by_side(jobs | peers(folder, len(decade.lines)), SLOW_ROUNDS)
    yield against_peer("status", costs, "hledger", 0.25)
    for name, most in (("rebuild", 1), ("verify", 2), ("record", 2), ("amend of entry 10", 2), ("report --all", 2)):
        yield against_peer(name, costs, "bean-check", most)
    yield against_peer("amend that never heals over", costs, "bean-check", None)
    for name in slow:
        yield ratio(f"{name}: 30,000 / 3,000 entries", costs[name].seconds, costs[f"year {name}"].seconds, 10)
    growth = max(costs[name].megabytes / costs[f"year {name}"].megabytes for name in slow)
    yield amount("memory: 30,000 / 3,000 entries, at worst", growth, "times", 10)
    hungriest = max([*quick, *slow], key=lambda name: costs[name].megabytes)
    yield amount(f"peak memory ({hungriest})", costs[hungriest].megabytes, "MB", 200)
    sizes = decade.path.stat().st_size, year.path.stat().st_size
    yield amount(f"file ({sizes[0] / 10**6:.0f} MB): 30,000 / 3,000 entries", sizes[0] / sizes[1], "times", 10)
    yield amount("the last session's page", decade.path.with_suffix(".html").stat().st_size / 1000, "kB", 500)
    yield from _at_the_table(decade)


def _at_the_table(book: Book) -> Iterator[Measure]:
    copy(book.path, book.scratch)
    found = json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.in_process", book.scratch]))
    for what, key, most in (("", "fold", 2.5), (", with Python's default gc", "untuned fold", None)):
        yield ratio(f"fold / select and json.loads, in process{what}", found[key][0], found[key][1], most)
    yield amount("an entry at the prompt, median", 1000 * found["entry"][0], "ms", 50)
    yield amount("an entry at the prompt, 95th percentile", 1000 * found["entry"][1], "ms", None)
    book.notes.write_text(workloads.six_bleeding())
    cost_of(book.writing("record", str(book.notes), "--again"))
    triage = side_by_side({"odds": Job([BIN / "woundbook", "odds", "-c", book.scratch])}, QUICK_ROUNDS)
    yield amount("triage of six patients", triage["odds"].seconds, "s", 2)
