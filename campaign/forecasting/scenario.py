"""Lines that are only supposed: where they part from the history, and what would be decided from there."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from woundbook.campaign.deciding import correcting
from woundbook.campaign.deciding.pending import NewLine, OldEntry, Pending
from woundbook.campaign.forecasting.forecast import APART
from woundbook.campaign.language.corrections import Correction, read_correction, split_lines, take_accept
from woundbook.campaign.language.lines import first_word, tidy, unquoted
from woundbook.campaign.language.verbs import CORRECTIONS
from woundbook.campaign.storage.history import History
from woundbook.domain.errors import Misread, Refusal
from woundbook.domain.state import State
from woundbook.projections.players.audience import Audience


class Scenario(NamedTuple):
    start: State
    pending: list[Pending]


def correction_in(text: str) -> Correction | None:
    """A supposed correction drops whatever it strands, since nothing is at stake."""
    line = unquoted(tidy(text))
    return read_correction(line)._replace(drop=True) if first_word(line)[0] in CORRECTIONS else None


@contextmanager
def discreetly(text: str, audience: Audience) -> Iterator[None]:
    """A correction is judged on the whole history, so the cause of its refusal is not for players."""
    secret = audience.players and correction_in(text)
    try:
        yield
    except Refusal:
        if secret:
            raise Refusal("The answer to that would give a secret away. Ask without --players.") from None
        raise


def keep_deadlines_secret(actual: State, supposed: State, audience: Audience) -> None:
    """Running a correction's clock past the present would show whether the bleeding outlive it."""
    if audience.players and supposed.clock > actual.clock and any(c.timer for c in actual.living.values()):
        raise Refusal("That would show how long the bleeding have.")


def scenario_of(history: History, text: str, audience: Audience) -> Scenario:
    if (correction := correction_in(text)) is None:
        lines = [take_accept(line)[0] for part in text.splitlines() for line in split_lines(tidy(part))]
        if not lines:
            raise Misread('Give the lines to try, as in: "end; bandage Ann; wait 6h"')
        numbered = enumerate(lines, history.book.head + 1)
        return Scenario(audience.roster(history.state), [NewLine(n, line, str(n)) for n, line in numbered])
    if correction.kind in ("undo", "redo"):
        raise Misread(f"`{correction.kind}` rolls no dice. `whatif {correction.kind}` shows what it would do.")
    _, start, own, later = correcting.fork(history, correction)
    again = [OldEntry(moment.entry.number, moment.entry.steps) for moment in islice(later, APART) if moment.entry.steps]
    if next(later, None):
        raise Refusal(f"Odds reach back {APART:,} entries at most. Type the rolls, or look at less with --at.")
    return Scenario(start, [*own, *again])
