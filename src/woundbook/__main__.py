"""The process around the `woundbook` program."""

import gc
import io
import os
import sys

GC_THRESHOLD = 500_000
"""Importing and folding make many objects and few cycles; Python's usual search for them takes a fifth of the time."""


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # looking for them opens every installed package
    from woundbook.cli.app import run

    _use_utf8_in_pipes()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def _use_utf8_in_pipes() -> None:
    """Windows would use its code page, which lacks most of the world's letters. A terminal knows its own encoding."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


if __name__ == "__main__":
    main()
