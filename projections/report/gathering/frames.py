"""An entry as the replay shows it: its story, and who is on the stage."""

from itertools import islice

from woundbook.projections.players.entries import SeenEntry
from woundbook.projections.report.content import Frame
from woundbook.projections.wording import telling
from woundbook.projections.wording.times import titled

MOST_ON_STAGE = 12
MOST_LOOKED_AT = 60
LONGEST_TYPED = 300


def frame_of(entry: SeenEntry, position: int, correction: str | None) -> Frame:
    subjects = {told.who.id: told.who for told in entry.occurrences if told.who}
    doers = {told.doer.id: told.doer for told in entry.occurrences if told.doer and told.doer.id not in subjects}
    involved = [*subjects.values(), *doers.values()][:MOST_ON_STAGE]
    others = [one for one in islice(entry.living(), MOST_LOOKED_AT) if one.id not in subjects and one.id not in doers]
    bystanders = sorted((one for one in others if not one.away), key=lambda one: not one.in_party)
    typed = entry.typed[:LONGEST_TYPED] if entry.typed else None
    cast = tuple([*involved, *bystanders][:MOST_ON_STAGE])
    return Frame(entry.number, position, _when(entry), typed, telling.tell(entry), cast, len(involved), correction)


def _when(entry: SeenEntry) -> str:
    parts = [entry.rules.calendar.stamp(entry.ended)]
    fight = entry.open_fight
    if fight:
        parts.append(titled("in a fight", fight.title))
    if fight and fight.round:
        parts.append(f"round {fight.round}")
    return ", ".join(parts)
