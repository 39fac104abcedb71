"""Folding. No rule lives here, so no later release can change what a stored event did."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

from woundbook.domain import events as e
from woundbook.domain.state import Bandage, Character, Death, Fight, Injury, Mark, Piece, Points, State, Timer, Wound

Fold = TypeVar("Fold", bound=Callable[[State, Any, int], None])
_FOLDS: dict[type, Callable[[State, Any, int], None]] = {}


def evolve(state: State, event: e.Event, entry: int) -> None:
    """Bring the state, in place, past one event of an entry."""
    _FOLDS[type(event)](state, event, entry)


def _folds(fold: Fold) -> Fold:
    """Register a fold for the event types in its signature."""
    kinds = get_type_hints(fold)["event"]
    _FOLDS.update(dict.fromkeys(get_args(kinds) or [kinds], fold))
    return fold


def _change(state: State, who: str, **fields: Any) -> None:
    if character := state.living.get(who):
        state.living[who] = character._replace(**fields)
    else:
        state.dead = state.dead | {who: state.dead[who]._replace(**fields)}


def _take_out(state: State, who: str) -> Character:
    if who in state.living:
        return state.living.pop(who)
    state.dead = state.dead.copy()
    return state.dead.pop(who)


@_folds
def _told_only(state: State, event: e.Rolled | e.Remarked | e.Noted, entry: int) -> None:
    pass


@_folds
def _added(state: State, event: e.CharacterAdded, entry: int) -> None:
    state.added += 1
    stated = tuple([Mark(name, entry) for name in event.stated])
    state.living[event.who] = Character(
        event.who, event.name, event.name, state.added, entry, event.sheet, stated, event.max_hp, event.damage, entry
    )


@_folds
def _sheet_changed(state: State, event: e.SheetChanged, entry: int) -> None:
    stated = dict(state[event.who].stated) | dict.fromkeys(event.stated, entry)
    _change(state, event.who, sheet=event.sheet, stated=tuple(Mark(*mark) for mark in stated.items()))


@_folds
def _renamed(state: State, event: e.Renamed, entry: int) -> None:
    _change(state, event.who, name=event.name)


@_folds
def _hit_points_set(state: State, event: e.HitPointsSet, entry: int) -> None:
    damage = state[event.who].damage if event.damage is None else event.damage
    _change(state, event.who, max_hp=event.max_hp, damage=damage, hp_entry=entry)


@_folds
def _left(state: State, event: e.CharacterLeft, entry: int) -> None:
    _take_out(state, event.who)


@_folds
def _piece_worn(state: State, event: e.PieceWorn, entry: int) -> None:
    pieces = {piece.name: piece for piece in state[event.who].pieces}
    new = Piece(entry, event.piece, event.material, event.covers, event.ac)
    if not event.fresh:
        old = pieces[event.piece]
        new = new._replace(gashed=old.gashed, open=old.open, damage=old.damage, ruined=old.ruined)
    _change(state, event.who, pieces=tuple((pieces | {event.piece: new}).values()))


@_folds
def _piece_changed(
    state: State, event: e.PieceRemoved | e.PieceGashed | e.PieceSundered | e.PieceRepaired, entry: int
) -> None:
    def changed(piece: Piece) -> Piece:
        match event:
            case e.PieceGashed():
                return piece._replace(gashed=(*piece.gashed, Mark(event.area, entry)))
            case e.PieceRepaired():
                return piece._replace(gashed=(), open=(), damage=0, ruined=False, entry=entry)
            case e.PieceSundered():
                opened = (*piece.open, Mark(event.area, entry))
                return piece._replace(open=opened, damage=piece.damage + event.damaged, ruined=event.ruined)
            case e.PieceRemoved():
                return piece._replace(worn=False, entry=entry)

    pieces = [changed(piece) if piece.name == event.piece else piece for piece in state[event.who].pieces]
    _change(state, event.who, pieces=tuple(pieces))


@_folds
def _session_began(state: State, event: e.SessionBegan, entry: int) -> None:
    state.session += 1
    state.session_title = event.title


@_folds
def _fight_began(state: State, event: e.FightBegan, entry: int) -> None:
    state.fights += 1
    state.fight = Fight(state.fights, event.title)


@_folds
def _round_began(state: State, event: e.RoundBegan, entry: int) -> None:
    state.fight = state.fight and state.fight._replace(round=event.number)


@_folds
def _fight_ended(state: State, event: e.FightEnded, entry: int) -> None:
    state.fight = None


@_folds
def _took_part(state: State, event: e.Struck | e.Missed | e.Exerted, entry: int) -> None:
    for who in (event.who, None if event.type == "exerted" else event.by):
        if who and (fight := state.fight) and who not in fight.fighters:
            state.fight = Fight(fight.number, fight.title, fight.round, (*fight.fighters, who))


@_folds
def _hit_points_changed(state: State, event: e.DamageTaken | e.Healed, entry: int) -> None:
    character = state.living[event.who]
    damage = character.damage + (event.amount if event.type == "damaged" else -event.amount)
    state.living[event.who] = character._replace(damage=damage, hp_entry=entry)


@_folds
def _wounded(state: State, event: e.Wounded, entry: int) -> None:
    character = state.living[event.who]
    ends = event.lasts and state.clock + event.lasts
    wound = Wound(entry, event.location, event.kind, event.care, entry, ends, event.text)
    lost = (*character.lost, Mark(event.location, entry)) if event.kind == "lost" else character.lost
    state.living[event.who] = character._replace(wounds=(*character.wounds, wound), lost=lost)


@_folds
def _care_changed(state: State, event: e.CareChanged, entry: int) -> None:
    wounds = [w._replace(care=event.now, tended=entry) if w.care in event.was else w for w in state[event.who].wounds]
    _change(state, event.who, wounds=tuple(wounds))


@_folds
def _treated(state: State, event: e.Treated, entry: int) -> None:
    if event.held and event.how == "bandage":
        _change(state, event.who, bandage=Bandage(state.clock, event.leech or 0))
    elif event.held is False and (timer := state[event.who].timer):
        _change(state, event.who, timer=timer._replace(entries=(*timer.entries, entry)))


@_folds
def _wounds_healed(state: State, event: e.WoundsHealed, entry: int) -> None:
    left = [w for w in state[event.who].wounds if (w.entry, w.location, w.kind) not in event.wounds]
    _change(state, event.who, wounds=tuple(left))


@_folds
def _part_restored(state: State, event: e.PartRestored, entry: int) -> None:
    _change(state, event.who, lost=tuple(mark for mark in state[event.who].lost if mark.name != event.part))


@_folds
def _timer_set(state: State, event: e.TimerSet, entry: int) -> None:
    old = state[event.who].timer
    since, earlier = (old.since, old.entries) if old else (state.clock, ())
    _change(state, event.who, timer=Timer(since, state.clock + event.minutes, (entry, *earlier)))


@_folds
def _timer_stopped(state: State, event: e.TimerStopped, entry: int) -> None:
    _change(state, event.who, timer=None)


@_folds
def _injury_changed(state: State, event: e.Injured | e.InjuryEnded, entry: int) -> None:
    injuries = {(injury.name, injury.area): injury for injury in state[event.who].injuries}
    if event.type == "injured":
        ends = event.lasts and state.clock + event.lasts
        injuries[event.name, event.area] = Injury(entry, event.name, event.area, ends)
    else:
        del injuries[event.name, event.area]
    _change(state, event.who, injuries=tuple(injuries.values()))


@_folds
def _infection_changed(state: State, event: e.Infected | e.InfectionCured, entry: int) -> None:
    _change(state, event.who, infection=entry if event.type == "infected" else None)


@_folds
def _rest_changed(state: State, event: e.RestBegan | e.RestEnded, entry: int) -> None:
    _change(state, event.who, resting_since=state.clock if event.type == "rest began" else None)


@_folds
def _time_passed(state: State, event: e.TimePassed, entry: int) -> None:
    state.clock += event.minutes


@_folds
def _died(state: State, event: e.Died, entry: int) -> None:
    character = state.living.pop(event.who)
    fight, timer = state.fight, character.timer
    death = Death(entry, event.cause, state.clock, fight.number if fight else None, timer.since if timer else None)
    state.dead = state.dead | {event.who: character._replace(death=death, timer=None, resting_since=None)}


@_folds
def _revived(state: State, event: e.Revived, entry: int) -> None:
    back = _take_out(state, event.who)._replace(death=None, damage=event.damage, hp_entry=entry)
    state.living = {c.id: c for c in sorted([*state.living.values(), back], key=lambda c: c.order)}


@_folds
def _points_earned(state: State, event: e.PointsEarned, entry: int) -> None:
    total = sum([points for _, points in event.parts])
    state.points = Points(
        entry, event.who, event.by, event.level, total, event.tier,
        event.location, event.called, event.gap, event.short_of_maximum,
    )  # fmt: skip


@_folds
def _points_gone(state: State, event: e.PointsSpent | e.PointsLapsed, entry: int) -> None:
    state.points = None


@_folds
def _rules_changed(state: State, event: e.RulesChanged, entry: int) -> None:
    state.rules = state.rules.changed(event.changes)
    keys = [f"{section}.{name}" for section, values in event.changes.items() for name in values]
    state.rule_entries = state.rule_entries | dict.fromkeys(keys, entry)
