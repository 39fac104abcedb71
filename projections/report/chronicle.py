"""What a stretch of entries adds up to: its fights, deaths, notes and tallies, as an audience may see them."""

from collections import Counter
from dataclasses import dataclass, field

from woundbook.domain import events as e
from woundbook.domain.clock import day_of, spell, stamp
from woundbook.domain.state import Character, Fight
from woundbook.projections.condition import bleeding
from woundbook.projections.history.beats import Beat, beats
from woundbook.projections.history.timeline import Moment, Timeline
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import counted, series

MOST_NAMES = 8


@dataclass
class Battle:
    name: str
    began: int
    entry: int
    rounds: int = 0
    dealt: int = 0
    taken: int = 0
    is_open: bool = True
    foes: dict[str, None] = field(default_factory=dict)
    fallen: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        facts = [
            stamp(self.began),
            *[counted(self.rounds, "round")] * bool(self.rounds),
            *["still open"] * self.is_open,
        ]
        against = f", against {_some(list(self.foes))}" * bool(self.foes)
        fell = f" Fell: {_some(self.fallen)}." * bool(self.fallen)
        return f"{', '.join(facts)}{against}. The party dealt {self.dealt} damage and took {self.taken}.{fell}"


@dataclass(frozen=True)
class Fallen:
    name: str
    side: str
    when: str
    cause: str
    killer: str | None
    fight: str | None
    entry: int

    @property
    def summary(self) -> str:
        hand = "wounded" if self.cause == bleeding.CAUSES["blood loss"] else "killed"
        blame = " ".join([f"{hand} by {self.killer}"] * bool(self.killer) + [f"in {self.fight}"] * bool(self.fight))
        return f"{self.cause}, {self.when}{blame and '; '}{blame}."


@dataclass(frozen=True)
class Tally:
    name: str
    dealt: int
    taken: int
    kills: int


@dataclass(frozen=True)
class Tallies:
    damage: list[Tally]
    closest_calls: list[str]
    lost_limbs: list[str]
    foes_slain: int


def _some(names: list[str]) -> str:
    return series(names[:MOST_NAMES] + [f"{len(names) - MOST_NAMES} more"] * (len(names) > MOST_NAMES))


class Chronicle:
    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self.timeline, self.audience = timeline, audience
        self.battles: dict[int, Battle] = {}
        self.dead: dict[str, Fallen] = {}
        self.notes: list[str] = []
        self._names: dict[str, str] = {}
        self._dealt, self._taken, self._kills = Counter[str](), Counter[str](), Counter[str]()
        self._lowest: dict[str, tuple[float, str]] = {}
        self._rescues: list[tuple[int, str]] = []
        self._lost: list[str] = []

    def add(self, moment: Moment) -> None:
        fight, count = moment.before.fight, moment.before.fights
        battle = self._battle(fight, moment.before.clock, moment) if fight else None
        for beat in beats(moment, self.audience):
            match event := beat.event:
                case e.FightBegan():
                    count += 1
                    battle = self._battle(Fight(count, event.title), beat.clock, moment)
                case e.RoundBegan() if battle:
                    battle.rounds = event.number
                case e.FightEnded() if battle:
                    battle.is_open, battle = False, None
                case e.Noted():
                    self.notes.append("Secret: " * event.secret + event.text)
                case _ if beat.who:
                    self._add_personal(beat, beat.who, battle, moment)

    def _battle(self, fight: Fight, clock: int, moment: Moment) -> Battle:
        return self.battles.setdefault(fight.number, Battle(self._title(fight), clock, moment.entry.number))

    def _title(self, fight: Fight) -> str:
        return self.audience.words(fight.title) if fight.title else f"Fight {fight.number}"

    def _add_personal(self, beat: Beat, who: Character, battle: Battle | None, moment: Moment) -> None:
        doer_id = getattr(beat.event, "by", None) or ""
        doer, day = moment.after.find(doer_id) or moment.before.find(doer_id), f"Day {day_of(beat.clock)}"
        ours = doer.id if doer and doer.in_party else None
        self._names |= {c.id: c.name for c in (who, doer) if c and c.in_party}
        match event := beat.event:
            case e.Struck() | e.Missed() if battle:
                battle.foes |= {c.name: None for c in (who, doer) if c and not c.in_party}
            case e.DamageTaken():
                self._add_damage(event.amount, who, ours, battle)
                if self.audience.counts(who) and who.max_hp and who.hp is not None and moment.after.living.get(who.id):
                    call = (who.hp / who.max_hp, f"{who.name} was down to {who.hp} of {who.max_hp} hp on {day}.")
                    self._lowest |= {who.id: min(call, self._lowest.get(who.id, call))} if who.in_party else {}
            case e.TimerStopped() if who.in_party and beat.was and beat.was.timer and not self.audience.players:
                left = beat.was.timer.deadline - beat.clock
                self._rescues.append((left, f"{who.name} stopped bleeding with {spell(left)} left on {day}."))
            case e.Wounded(kind="lost") if who.in_party:
                self._lost.append(f"{who.name}: the {event.location}, on {day}{f', to {beat.by}' * bool(beat.by)}.")
            case e.Died():
                self.dead[who.id] = self._fallen(event, beat, who, battle, moment)
                self._kills.update([ours] if ours and not who.in_party else [])
                if battle:
                    battle.fallen.append(who.name)
            case e.Revived() | e.Remarked(code="foe revived"):
                self.dead.pop(who.id, None)

    def _add_damage(self, amount: int, who: Character, ours: str | None, battle: Battle | None) -> None:
        dealt, taken = (0, amount) if who.in_party else (amount if ours else 0, 0)
        self._taken[who.id] += taken
        self._dealt[ours or ""] += dealt
        if battle:
            battle.dealt, battle.taken = battle.dealt + dealt, battle.taken + taken

    def _fallen(self, died: e.Died, beat: Beat, who: Character, battle: Battle | None, moment: Moment) -> Fallen:
        killer, fight = beat.by, battle.name if battle else None
        fatal = who.wounds_that_are("bleeding") if died.cause == "blood loss" else []
        if fatal and (blow := self.timeline.moment(fatal[-1].entry)):
            killer = next((b.by for b in beats(blow, self.audience) if isinstance(b.event, e.Wounded)), None)
            fight = self._title(blow.after.fight) if blow.after.fight else None
        cause = died.source or bleeding.CAUSES[died.cause]
        return Fallen(who.name, who.sheet.side, stamp(beat.clock), cause, killer, fight, moment.entry.number)

    def tallies(self) -> Tallies:
        damage = [
            Tally(name, self._dealt[who], self._taken[who], self._kills[who]) for who, name in self._names.items()
        ]
        calls = [text for _, text in (*sorted(self._lowest.values())[:5], *sorted(self._rescues)[:3])]
        return Tallies(damage, calls, self._lost, sum(fallen.side == "foe" for fallen in self.dead.values()))
