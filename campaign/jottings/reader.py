"""From a jotted line to verb-first lines."""

from woundbook.campaign.jottings.outcomes import Context, Outcome, Prose, Sure
from woundbook.campaign.jottings.routing import is_never_verb_first
from woundbook.domain.state import State


def read_line(text: str, state: State, context: Context = Context.PLAIN) -> Outcome:
    """Read one tidy line as of a state, which is left as it is."""
    if context is Context.PLAIN and is_never_verb_first(text):
        return Sure(("end",))
    return Prose()
