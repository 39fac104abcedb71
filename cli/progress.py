"""A progress bar for work that turns out to be slow."""

import sys
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.5


class ProgressBar:
    """Shown only on a terminal, and only once the work has run for half a second."""

    def __init__(self) -> None:
        self.began: float | None = None
        self.bar: Progress | None = None

    def __call__(self, doing: str, done: int, total: int) -> None:
        self.began = self.began or monotonic()
        if self.bar is None and monotonic() - self.began > PATIENCE and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            self.bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4
            )
            self.bar.add_task(doing)
            self.bar.start()
        if self.bar:
            self.bar.update(self.bar.task_ids[0], description=doing, completed=done, total=total)

    def stop(self) -> None:
        if self.bar:
            self.bar.stop()
        self.began = self.bar = None
