"""E7, E9, E10 and B8: bandages, stitches and healing."""

from woundbook.domain import roster
from woundbook.domain.body import Care
from woundbook.domain.commands import Heal, Treat
from woundbook.domain.dice import D6, read_dice
from woundbook.domain.errors import Misread, Refusal
from woundbook.domain.events import Infected, Treated
from woundbook.domain.rolls import Question
from woundbook.domain.rulings import bleeding, blows, fights, harm
from woundbook.domain.turn import Turn


def bandage(turn: Turn, command: Treat) -> None:
    who, leech = command.who, _leech_level(turn, command, "be bandaged")
    dirty = command.dirty and turn.settings.edged and not _sterilised(turn, who, leech)
    needed = turn[who].wounds_that_are("bleeding")
    held = bleeding.bandage_holds(turn, who, "bandage", leech, "E7") if needed else None
    turn.emit(Treated(who=who, by=command.by, how="bandage", leech=leech or None, held=held, rule="E7"))
    if held:
        harm.tend(turn, who, ("bleeding",), "bandaged", "E7")
    if dirty and turn[who].infection is None:
        _risk_infection(turn, who)


def stitch(turn: Turn, command: Treat) -> None:
    who, leech = command.who, _leech_level(turn, command, "be stitched")
    closes: tuple[Care, ...] = ("bleeding", "bandaged", "stitched") if leech else ("bleeding", "bandaged")
    target = turn.settings.amateur_stitch_target
    held = True if turn[who].wounds_that_are(*closes) else None
    if held and not leech and target > 1:
        held = turn.ask(Question("stitch", turn[who], D6, target), "E10").outcome == "pass"
    turn.emit(Treated(who=who, by=command.by, how="stitches", leech=leech or None, held=held, rule="E10"))
    if held:
        harm.tend(turn, who, closes, "leech-stitched" if leech else "stitched", "E10")


def heal(turn: Turn, command: Heal) -> None:
    if command.by:
        roster.alive(turn.state, command.by, "heal anyone")
    for who in roster.expand(turn.state, command.people):
        roster.alive(turn.state, who, "be healed")
        harm.restore(turn, who, blows.amount_of(turn, "healing", who, read_dice(command.amount), "B8"), command.by)


def _leech_level(turn: Turn, command: Treat, deed: str) -> int:
    """The healer's level as a leech, 0 for an amateur, once the treatment is known to be allowed."""
    if command.by and command.leech is not None:
        raise Misread("Give `by` for a healer on the roster or `leech` for one who is not, but not both.")
    fights.require_peace(turn, command.verb)
    patient = roster.alive(turn.state, command.who, deed)
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wound to {command.verb}. `heal` restores hit points.", patient.name)
    if command.by:
        return roster.alive(turn.state, command.by, "treat anyone").sheet.leech or 0
    return command.leech or 0


def _sterilised(turn: Turn, who: str, leech: int) -> bool:
    target = turn.settings.sterilise_target
    question = Question("sterilise", turn[who], D6, target, modifiers=(("leech", leech),))
    if clean := leech > 0 and (target == 1 or turn.ask(question, "E9").outcome == "pass"):
        turn.remark("sterilised", who, rule="E9")
    return clean


def _risk_infection(turn: Turn, who: str) -> None:
    settings, con = turn.settings, turn[who].sheet.con
    modifier = ("high Con", -1) if con >= settings.high_con else ("low Con", int(con <= settings.low_con))
    question = Question("infection", turn[who], D6, settings.infection_target, modifiers=(modifier,))
    if turn.ask(question, "E9", statistic="con").outcome == "yes":
        turn.emit(Infected(who=who, rule="E9"))
