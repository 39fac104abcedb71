"""B9, the referee's word, and the entries that only keep the record."""

from collections.abc import Iterable
from difflib import get_close_matches

from woundbook.domain import events as e
from woundbook.domain import roster
from woundbook.domain.body import AREAS, EYES, LIMBS, LOCATIONS, WOUND_KINDS, WoundKind, area_of
from woundbook.domain.commands import Act, ChangeRules, Cure, Heading, Inflict, Kill, Note
from woundbook.domain.errors import Misread, Refusal, nearest, unknown
from woundbook.domain.rulings import blows, harm, severity
from woundbook.domain.state import Character, Injury
from woundbook.domain.turn import Turn

CURES = ("bleeding", "infection", "wounds")


def session(turn: Turn, command: Heading) -> None:
    turn.emit(e.SessionBegan(title=command.title))


def note(turn: Turn, command: Note) -> None:
    turn.emit(e.Noted(text=command.text, secret=command.secret))


def change_rules(turn: Turn, command: ChangeRules) -> None:
    before = turn.state.rules
    after = before.changed(command.changes)
    tidy = after.as_data()
    changes = {
        section: {name: tidy[section].get(name, False) for name in values}
        for section, values in command.changes.items()
    }
    turn.emit(e.RulesChanged(changes=changes))
    for character in turn.state.living.values():
        if after.settings.death_at_hp > before.settings.death_at_hp and harm.is_deadly(
            turn, character.sheet, character.hp
        ):
            turn.remark("past the threshold", character.id, rule="B3")
        if character.timer and before.settings.edged and not after.settings.edged:
            turn.remark("still bleeding", character.id)


def inflict(turn: Turn, command: Inflict) -> None:
    character = roster.alive(turn.state, command.who, "be harmed")
    if kind := next((kind for kind in WOUND_KINDS if kind == command.what), None):
        _inflict_wound(turn, character, kind, command)
    elif command.care:
        raise Misread(f"`care` is for a cut, a gash or a lost part, not for {command.what}. Leave it out.")
    elif command.what != "infection":
        _inflict_injury(turn, character, command)
    elif command.minutes:
        raise Misread("An infection lasts until it is cured (E9). Leave out `for`.")
    elif character.infection is None:
        turn.emit(e.Infected(who=character.id, rule="B9"))
    else:
        turn.remark("already infected", character.id)


def _inflict_wound(turn: Turn, character: Character, kind: WoundKind, command: Inflict) -> None:
    who, location = character.id, command.place or "torso"
    if location == "eyes":
        raise Misread("Say which eye: left eye or right eye.")
    if command.minutes and kind != "break":
        raise Misread("Only a break runs for a set time; other wounds last until healed (B8). Leave out `for`.")
    if command.care and kind == "break":
        raise Misread("A break does not bleed, so it takes no `care`. Leave that out.")
    if kind == "lost":
        if location not in (*LIMBS, *EYES, "head"):
            raise Misread("Say which arm, leg or eye is lost, as in: at left arm")
        if location == "head" and not character.has("headless"):
            raise Refusal(f"{character.name} cannot live without a head. Use `kill`.", character.name)
        if character.has_lost(location):
            raise Refusal(f"{character.name} has already lost the {location}. Name another part.", character.name)
    location = harm.landing(turn, who, location)
    harm.wound(turn, who, location, kind, "B9", care=command.care or "clotted", lasts=command.minutes)
    if command.place is None:
        turn.remark("torso assumed", who, rule="B1")
    if turn[who].wounds[-1].care == "bandaged":
        turn.emit(e.Treated(who=who, how="bandage", held=True, rule="B9"))


def _inflict_injury(turn: Turn, character: Character, command: Inflict) -> None:
    rules, name = turn.state.rules, command.what
    area = area_of(command.place) if command.place else None
    known = [*WOUND_KINDS, "infection", *rules.injury_names()]
    if pair := rules.injury_names().get(name):
        area = area or severity.first_area(character, pair)
    elif not command.minutes:
        advice = nearest(name, known, "`rules` lists the injuries.")
        raise Misread(f'"{name}" is not a wound or an injury. {advice} Any other condition needs a time: for 1h')
    elif close := get_close_matches(name, known, n=1, cutoff=0.8):
        turn.remark("like an injury", character.id, close[0])
    lasts = command.minutes or severity.duration(rules, name)
    turn.emit(e.Injured(who=character.id, name=name, area=area, lasts=lasts, rule="B9"))


def cure(turn: Turn, command: Cure) -> None:
    character = roster.alive(turn.state, command.who, "be cured")
    who, what, before = character.id, command.what, len(turn.events)
    injuries = [*(injury.name for injury in character.injuries), *turn.state.rules.injury_names()]
    if what == "bleeding":
        harm.tend(turn, who, ("open", "bleeding", "bandaged"), "clotted", "B9")
    elif what == "infection":
        _cure_infection(turn, character)
    elif what == "wounds":
        harm.close(turn, who, character.wounds, "B9")
    elif what in LOCATIONS or what in AREAS:
        harm.close(turn, who, (w for w in character.wounds if what in (w.location, area_of(w.location))), "B9")
        _end_injuries(turn, who, (injury for injury in character.injuries if injury.area == area_of(what)))
        for part in character.lost:
            if what in (part.name, area_of(part.name)):
                turn.emit(e.PartRestored(who=who, part=part.name, rule="B9"))
    elif what not in injuries:
        fault = unknown(what, f"something to cure in {character.name}", [*CURES, *injuries, *LOCATIONS])
        raise Refusal(str(fault), character.name)
    _end_injuries(turn, who, (injury for injury in turn[who].injuries if injury.name == what))
    if len(turn.events) == before:
        turn.remark("nothing to cure", who, what)


def kill(turn: Turn, command: Kill) -> None:
    victims = [roster.alive(turn.state, who, "be killed").id for who in roster.expand(turn.state, command.people)]
    blows.striker(turn, command.by, victims[0])
    for who in victims:
        turn.emit(e.Died(who=who, cause="referee", by=command.by, source=command.source, rule="B9"))


def revive(turn: Turn, command: Act) -> None:
    for who in roster.expand(turn.state, command.people, "dead"):
        character = turn[who]
        if not character.death:
            raise Refusal(f"{character.name} is not dead. `heal` and `cure` help the living.", character.name)
        turn.emit(e.Revived(who=who, damage=character.max_hp - 1 if character.max_hp else 0, rule="B9"))
        harm.close(turn, who, character.wounds, "B9")
        _end_injuries(turn, who, character.injuries)
        _cure_infection(turn, character)
        if character.has_lost("head"):
            turn.emit(e.PartRestored(who=who, part="head", rule="B9"))


def _end_injuries(turn: Turn, who: str, injuries: Iterable[Injury]) -> None:
    for injury in injuries:
        turn.emit(e.InjuryEnded(who=who, name=injury.name, area=injury.area, rule="B9"))


def _cure_infection(turn: Turn, character: Character) -> None:
    if character.infection is not None:
        turn.emit(e.InfectionCured(who=character.id, rule="B9"))
