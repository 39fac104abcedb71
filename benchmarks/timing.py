"""Timing whole processes side by side."""

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Job(NamedTuple):
    """`prepare` runs before each timing, off the clock."""

    words: Sequence[str | Path]
    prepare: Callable[[], object] = lambda: None


def cost_of(job: Job) -> Cost:
    job.prepare()
    began = perf_counter()
    with subprocess.Popen(job.words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"This failed, so it cannot be timed: {job.words}")
    return Cost(perf_counter() - began, usage.ru_maxrss / 1024)


def side_by_side(jobs: Mapping[str, Job], rounds: int) -> dict[str, Cost]:
    """Each job's median time and highest memory. They take turns, so that a slow spell slows them all."""
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            costs[name].append(cost_of(job))
    return {name: Cost(median(c.seconds for c in all_), max(c.megabytes for c in all_)) for name, all_ in costs.items()}


def copy(source: Path, target: Path) -> None:
    """On the disk before the clock starts, or the next commit would pay for it."""
    with shutil.copyfile(source, target).open("rb") as copied:
        os.fsync(copied.fileno())
