"""The process around the `woundbook` program."""

import gc
import io
import sys

GC_THRESHOLD = 500_000
"""Importing and folding make many objects and few cycles; Python's usual search for them takes a fifth of the time."""


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    from woundbook.cli.app import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
