"""One event in one sentence."""

from woundbook.domain import events as e
from woundbook.domain.clock import spell, stamp
from woundbook.domain.state import Character
from woundbook.projections.condition import bleeding, wounds
from woundbook.projections.condition.cards import sheet_words
from woundbook.projections.history.beats import Beat
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.dice_words import roll_words
from woundbook.projections.wording.lines import Line, Tone, counted, series
from woundbook.projections.wording.remarks import REMARKS

_MANNERS = {"called": "called shot", "sneak": "sneak attack", "gap": "through the gap"}
_CARE: dict[str | None, tuple[str, Tone]] = {
    "open": ("'s stitches tear, and the wounds are open again.", "bad"),
    "clotted": ("'s wounds clot, and need no more checks.", "good"),
    None: ("'s wounds no longer bleed.", "plain"),
}


def say(beat: Beat, audience: Audience) -> Line | None:
    """None for an event that its neighbours tell already."""
    if beat.who is None:
        return _of_the_table(beat.event)
    return (
        _of_the_roster(beat, beat.who, audience) or _of_armour(beat, beat.who) or _of_the_body(beat, beat.who, audience)
    )


def _of_the_table(event: e.Event) -> Line | None:
    match event:
        case e.SessionBegan() | e.FightBegan():
            what = "A new session" if event.type == "session began" else "A fight"
            return Line(
                f"{what} begins{': ' + event.title if event.title else '.'}", "aside" if event.rule else "plain"
            )
        case e.RoundBegan():
            return Line(f"Round {event.number}.")
        case e.FightEnded():
            return Line("The fight ends.")
        case e.Noted():
            return Line(f"{'Secret note' if event.secret else 'Note'}: {event.text}")
        case e.PointsLapsed():
            return Line("The last hit's Severity points lapse unspent.", "aside")
        case e.RulesChanged():
            changes = (_rule_change(s, name, v) for s, values in event.changes.items() for name, v in values.items())
            return Line(f"House rules from here on: {'; '.join(changes)}.")
    return None


def _rule_change(section: str, name: str, value: object) -> str:
    if section == "settings":
        return f"{name} is {str(value).lower()}"
    if isinstance(value, dict) and "rows" in value:
        return f"the {name} table has {counted(len(value['rows']), 'row')} on {value['dice']}"
    return f"{section}.{name} is {'removed' if value is False else 'set' if isinstance(value, dict) else value}"


def _of_the_roster(beat: Beat, who: Character, audience: Audience) -> Line | None:
    name, by = who.name, beat.by
    doer = "Someone" if by in (None, "someone") else by
    match event := beat.event:
        case e.Rolled():
            return Line(roll_words(event, name), "roll")
        case e.Remarked(code="will die") | e.TimerSet():
            return Line(bleeding.warning(who, beat.clock, beat.rules, audience), "grave")
        case e.Remarked():
            text, tone = REMARKS[event.code]
            return Line(text.format(who=name, By=doer, detail=event.detail), tone)
        case e.CharacterAdded() | e.SheetChanged():
            opening = f"Added {name}" if event.type == "added" else f"{name}'s sheet is now"
            return Line(f"{opening}: {', '.join(sheet_words(who))}.")
        case e.Renamed():
            return Line(f"{(beat.was or who).name} is now called {name}.")
        case e.HitPointsSet():
            most = (beat.was or who).max_hp or 0
            lowered = f" The maximum was {most}: to set only what is left, write hp {event.max_hp}/{most}."
            slip = event.damage is None and event.max_hp < most
            return Line(f"{name} now has {audience.health(who)}.{lowered * slip}", "bad" if slip else "plain")
        case e.CharacterLeft(replaced=False):
            return Line(f"{name} leaves the roster.")
        case e.Struck():
            manner = "; ".join(filter(None, (event.kind, ", ".join(_MANNERS.get(m, m) for m in event.manner))))
            blow = f"{doer} hits {name}" if by else f"{name} is hit"
            weapon = f" with {event.weapon}" * (event.weapon != event.kind)
            return Line(f"{blow} in the {event.location}{weapon} ({manner}).")
        case e.Missed():
            return Line(f"{doer} misses {name}." if by else f"An attack misses {name}.")
        case e.Exerted():
            return Line(f"{name} makes a hard effort.")
        case e.RestBegan():
            return Line(f"{name} takes to bed.")
        case e.RestEnded():
            return Line(f"{name} is no longer resting.")
        case e.PointsEarned():
            parts, total = " + ".join(f"{label} {n}" for label, n in event.parts), sum(n for _, n in event.parts)
            return Line(f"Severity: {parts} = {counted(total, 'point')}, {event.tier} tier.")
        case e.PointsSpent():
            bill, cost = " + ".join(f"{label} {n}" for label, n in event.bill), sum(n for _, n in event.bill)
            return Line(f"{by or 'The attacker'} spends {cost} of {counted(event.points, 'point')} on {name}: {bill}.")
    return None


def _of_armour(beat: Beat, who: Character) -> Line | None:
    if not isinstance(event := beat.event, e.OfPiece):
        return None
    piece = f"{who.name}'s {event.piece}"
    match event:
        case e.PieceWorn():
            covers = f"covering {series(event.covers)}" if event.covers else "a shield"
            return Line(f"{who.name} puts on the {event.piece} ({event.material}, {covers}).")
        case e.PieceRemoved(tiles=int(tiles)):
            return Line(f"{piece} is knocked off, and lands {counted(tiles, 'tile')} {event.direction}.", "bad")
        case e.PieceRemoved():
            return Line(f"{who.name} takes off the {event.piece}.")
        case e.PieceGashed():
            return Line(
                f"{piece} {'stops the wound, but ' * (event.rule == 'E2')}is gashed at the {event.area}.", "bad"
            )
        case e.PieceSundered():
            opened = "split open" if event.area == "shield" else f"opened at the {event.area}"
            more = ", and ruined" if event.ruined else ", and takes a damage level" if event.damaged else ""
            return Line(f"{piece} is {opened}{more}.", "bad")
    return Line(f"{piece} is repaired.", "good")


def _of_the_body(beat: Beat, who: Character, audience: Audience) -> Line | None:
    name, by = who.name, f" by {beat.by}" if beat.by else ""
    match event := beat.event:
        case e.DamageTaken():
            source = f" from {event.source}{by and ','}{by}" if event.source else ""
            return Line(f"{name} takes {event.amount} damage{source}: {audience.health(who)}.")
        case e.Healed(natural=True):
            return Line(f"By now, rest has given {name} back {event.amount} hp: {audience.health(who)}.", "good")
        case e.Healed():
            return Line(f"{name} regains {event.amount} hp{by and ', healed'}{by}: {audience.health(who)}.", "good")
        case e.Wounded():
            return _wounded(event, who, beat.was or who, audience)
        case e.CareChanged(rule="E8"):
            return Line(f"{name} bleeds through the bandages.", "grave")
        case e.CareChanged() if event.now in _CARE:
            text, tone = _CARE[event.now]
            return Line(name + text, tone)
        case e.Treated() if event.rule != "B9":
            return _treated(event, name, by)
        case e.WoundsHealed():
            healed = series(dict.fromkeys(f"{at} {'stump' if k == 'lost' else k}" for _, at, k in event.wounds))
            return Line(f"{name}'s wounds heal: {healed}.", "good")
        case e.PartRestored():
            return Line(f"{name}'s {event.part} is restored.", "good")
        case e.TimerStopped():
            return Line(f"{name} has stopped bleeding.", "good")
        case e.Injured():
            lasts = f"for {spell(event.lasts)}, to {stamp(beat.clock + event.lasts)}" if event.lasts else ""
            area = f" ({event.area})" if event.area else ""
            return Line(f"{name} suffers: {event.name}{area}, {lasts or 'until the fight ends'}.", "bad")
        case e.InjuryEnded():
            return Line(f"{name} recovers from: {event.name}.", "good")
        case e.Infected():
            return Line(f"{name} is infected, and will not heal by rest until cured.", "bad")
        case e.InfectionCured():
            return Line(f"{name}'s infection is cured.", "good")
        case e.Died():
            how = event.source or bleeding.CAUSES[event.cause]
            return Line(f"{name} dies{by and ', killed'}{by}: {how}.", "grave")
        case e.Revived():
            return Line(f"{name} lives again: {audience.health(who)}.", "good")
    return None


def _wounded(event: e.Wounded, who: Character, was: Character, audience: Audience) -> Line:
    what = "loses" if event.kind == "lost" else f"has a {event.kind} to"
    text = f"{who.name} {what} the {event.location}" + f", for {spell(event.lasts or 0)}" * bool(event.lasts)
    text += f", {wounds.CARE_WORDS[event.care]}" if event.care and event.care != "open" else ""
    text += f': "{event.text.rstrip(".")}."' if event.text else "."
    slain = not who.in_party and who.hp is not None and who.hp <= 0
    if not slain and (now := wounds.penalties(who, audience)) != wounds.penalties(was, audience):
        text += f" Now {series(now)}."
    return Line(text, "grave" if event.kind == "lost" else "bad")


def _treated(event: e.Treated, name: str, by: str) -> Line:
    healer = (by or " by a leech" * bool(event.leech)) + f" (leech {event.leech})" * bool(event.leech)
    if event.how == "bandage":
        results = {
            True: "The bandage holds; without rest it is checked again each dawn.",
            False: "It does not hold: the bleeding goes on. Try again, or stitch.",
            None: "Nothing was bleeding, so no roll was needed.",
        }
    else:
        results = {
            True: "These stitches never tear."
            if event.leech
            else "An amateur's stitches can tear in a fight or effort.",
            False: "The stitches do not take.",
            None: "No wound needed stitches, so nothing changed.",
        }
    tone: Tone = "good" if event.held else "plain" if event.held is None else "bad"
    return Line(
        f"{name} is {'bandaged' if event.how == 'bandage' else 'stitched'}{healer}. {results[event.held]}", tone
    )
