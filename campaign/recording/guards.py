"""What stops an entry that the rules allow: a death that nobody agreed to, or a book that has moved on."""

from collections.abc import Sequence

from woundbook.campaign.recording.receipts import Receipt
from woundbook.domain.errors import Refusal
from woundbook.domain.events import Rolled
from woundbook.domain.remedies import Option
from woundbook.domain.state import State
from woundbook.domain.steps import Step
from woundbook.projections.condition.differences import grave_harm
from woundbook.projections.players.audience import Audience

NEED_A_YES = frozenset(("wait", "day", "rest", "round", "spend", "set"))


class NeedsAccept(Refusal):
    """Recording would kill or maim a party member. `receipts` shows how. To say yes, give `warnings` as `agreed`."""

    def __init__(self, warnings: list[str], receipts: list[Receipt]) -> None:
        message = "\n".join([*warnings, "Nothing was recorded."])
        super().__init__(message, remedies=[Option("record it, if that is what happens", "accept")])
        self.warnings, self.receipts = warnings, receipts


class StaleHead(Refusal):
    """The entry was composed when `seen` was the last entry, but `head` is now."""

    def __init__(self, seen: int, head: int) -> None:
        super().__init__(
            f"The book has changed: this was written at entry {seen}, and the last is now {head}. "
            "Nothing was recorded. Look at what is new, and try again."
        )
        self.seen, self.head = seen, head


def may_surprise(steps: Sequence[Step]) -> bool:
    """A death that follows from a blow's own damage is no surprise. One that time or the program's dice bring is."""
    for step in steps:
        if step.command.verb in NEED_A_YES:
            return True
        for event in step.events:
            if type(event) is Rolled and event.name == "dying" and event.roller == "program":
                return True
    return False


def harm_between(before: State, after: State) -> list[str]:
    """The party's new deaths and lost parts, which need a yes. Only those who changed are looked at."""
    fallen = [] if after.dead is before.dead else after.dead.keys() - before.dead.keys()
    changed = [who for who, character in after.living.items() if character.lost] + list(fallen)
    if not any(after[who].in_party and after[who] is not before.find(who) for who in changed):
        return []
    referee = Audience()
    return grave_harm(referee.table(before), referee.table(after))
