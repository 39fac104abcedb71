"""The process around the `woundbook` program."""

import gc
import io
import sys


def main() -> None:
    # Importing and folding make many objects and few cycles; looking for cycles so often costs a fifth of the time.
    gc.set_threshold(500_000)
    from woundbook.cli.app import run

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
