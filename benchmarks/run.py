"""`make bench`: every speed target, measured side by side in one run. docs/performance.md holds the figures.

Each suite is a module with a `measure` function. Name some to run only those: `python -m benchmarks.run ledger`.
"""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

SUITES = ("ledger", "table", "growth", "web")
VERDICTS = {None: "", True: "met", False: "MISSED"}


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores. It takes some minutes.\n")
    print("| Measure | Result | At most | |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for suite in sys.argv[1:] or SUITES:
            for what, measured, target, met in import_module(f"benchmarks.{suite}").measure(Path(folder)):
                print(f"| {what} | {measured} | {target} | {VERDICTS[met]} |", flush=True)


if __name__ == "__main__":
    main()
