"""The public SQL tables, kept through sqlite-utils. docs/data.md describes them; their columns are a promise."""

import sqlite3
from typing import TYPE_CHECKING, Any

from woundbook.domain.clock import day_of, time_of
from woundbook.domain.events import CharacterLeft, Rolled
from woundbook.domain.state import Character, State
from woundbook.projections.condition.status import character_status
from woundbook.projections.history.beats import Beat, play
from woundbook.projections.history.timeline import Entry, Moment
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording import story

if TYPE_CHECKING:
    from sqlite_utils import Database

BATCH = 4_000
_BLANK_IS_NULL = "nullif(?, '')"  # `sqlite3` binds None several times more slowly than text
_OWNER = "character_id character"
_COLUMNS = {
    "entries": "entry# place kind status verb text first_text target# why session# fight# day# time minute# "
    "recorded_at",
    "events": f"entry# seq# place minute# {_OWNER} type actor amount# rule data",
    "rolls": f"entry# seq# place minute# {_OWNER} name dice value# modifier# target# outcome roller rule",
    "characters": "id name first_name side hidden# alive# hp# max_hp# damage# health con# level# ac# move# attack# "
    "infected# resting# lost death_cause death_day# death_time added_entry# left_entry#",
    "wounds": f"{_OWNER} entry# location kind care ends_minute# description",
    "bleeding": f"{_OWNER} since_minute# deadline_minute# deadline_day# deadline_time",
    "armour": f"{_OWNER} name material covers worn# gashed open damage# ruined#",
    "injuries": f"{_OWNER} entry# name area ends_minute#",
}
"""A # marks a whole number; the rest are text."""

NAMES = tuple(_COLUMNS)
BY_PLACE, BY_CHARACTER = NAMES[:3], NAMES[3:]
Values = tuple[Any, ...]


def database(connection: sqlite3.Connection) -> "Database":
    from sqlite_utils import Database  # slow to import, and most reads never need it

    return Database(connection, execute_plugins=False, recursive_triggers=False)


def _key(name: str) -> str:
    return "place" if name in BY_PLACE else "id" if name == "characters" else "character_id"


def create(connection: sqlite3.Connection) -> None:
    db = database(connection)
    for name, columns in _COLUMNS.items():
        types = {column.rstrip("#"): int if column.endswith("#") else str for column in columns.split()}
        table = db.table(name).create(types, pk={"entries": "entry", "characters": "id"}.get(name))
        if name != "characters":
            table.create_index([_key(name)])


class Writer:
    """Replaces every row that rests on the entries from the place `since` onwards."""

    def __init__(self, connection: sqlite3.Connection, since: str, audience: Audience | None = None) -> None:
        self.db, self.audience = database(connection), audience or Audience()
        self.values: dict[str, list[object]] = {name: [] for name in BY_PLACE}
        self.rows: dict[str, list[Values]] = {name: [] for name in BY_CHARACTER}
        query = "SELECT DISTINCT character_id FROM events WHERE place >= ? AND character_id IS NOT NULL"
        self.touched: set[str] = {who for (who,) in self.db.execute(query, [since])}
        self.left: dict[str, tuple[Character, int]] = {}
        for name in BY_PLACE:
            self.db.table(name).delete_where("place >= ?", [since])

    def fold(self, state: State, entry: Entry) -> None:
        """Bring the state, in place, past an entry."""
        audience, fight, moment = self.audience, state.fight, Moment(entry, state, state)
        number, place, kind, first_text, at, target, why, status, steps = entry
        text, beats = story.wording(moment, audience), []
        for step in steps:
            beats += play(state, step, number, audience)
        self._add_events(number, place, beats)
        if text:
            fight, clock = fight or state.fight, state.clock
            self.values["entries"] += (
                number, place, kind, status, steps[0].command.verb if steps else "", text,
                "" if audience.players else first_text, "" if target is None else target,
                story.reason(why, moment, audience) if why else "",
                state.session, fight.number if fight else "", day_of(clock), time_of(clock), clock, at,
            )  # fmt: skip

    def _add_events(self, number: int, place: str, beats: list[Beat]) -> None:
        events = self.values["events"]
        for seq, (event, who, _, by, clock, _) in enumerate(beats, 1):
            fields, kind = event.__dict__, type(event)
            start = (number, seq, place, clock, who.id, who.name) if who else (number, seq, place, clock, "", "")
            data = kind.__pydantic_serializer__.to_json(event, exclude_none=True).decode()
            events += start
            events += (fields["type"], by or "", fields.get("amount", ""), fields["rule"] or "", data)
            if who:
                self.touched.add(who.id)
                if kind is CharacterLeft:
                    self.left[who.id] = who, number
            if type(event) is Rolled:
                modifier = sum([amount for _, amount in event.modifiers or ()])
                details = (event.name, event.dice, event.value, modifier, event.target, event.outcome, event.roller)
                self.values["rolls"] += (*start, *details, event.rule)
        if len(events) > BATCH:
            self._flush()

    def finish(self, state: State) -> None:
        for name in BY_CHARACTER:
            self.db.conn.executemany(f"DELETE FROM {name} WHERE {_key(name)} = ?", [(who,) for who in self.touched])
        present = [(c, None) for c in map(state.find, self.touched) if c]
        for character, left in sorted([*present, *self.left.values()], key=lambda pair: pair[0].order):
            self._add_character(character, left, state)
        for name, rows in self.rows.items():
            if rows:
                self.db.table(name).insert_all([_COLUMNS[name].replace("#", "").split(), *rows])
        self._flush(rows=1)

    def _add_character(self, c: Character, left: int | None, state: State) -> None:
        s, owner, players = character_status(c, state, self.audience), (c.id, c.name), self.audience.players
        death = (s.death.cause, s.death.day, s.death.time) if s.death else (None, None, None)
        self.rows["characters"].append((
            *owner, c.name if players else c.first_name, s.side, c.has("hidden"), s.alive, s.hp, s.max_hp, s.damage,
            s.health, s.con, s.level, s.ac, s.move, s.attack, s.infected, s.resting, ", ".join(s.lost), *death,
            c.entry, left,
        ))  # fmt: skip
        if left:
            return
        for wound, shown in zip(c.wounds, s.wounds, strict=True):
            self.rows["wounds"].append(
                (*owner, wound.entry, wound.location, wound.kind, shown.care, wound.ends, wound.text)
            )
        if c.timer:
            at = c.timer.deadline
            self.rows["bleeding"].append(
                (*owner, c.timer.since, *([None] * 3 if players else [at, day_of(at), time_of(at)]))
            )
        for piece, seen in zip(c.pieces, s.armour, strict=True):
            areas = [", ".join(names) for names in (piece.covers, seen.gashed, seen.open)]
            self.rows["armour"].append(
                (*owner, seen.name, piece.material, areas[0], seen.worn, *areas[1:], seen.damage, seen.ruined)
            )
        for injury, told in zip(c.injuries, s.injuries, strict=True):
            self.rows["injuries"].append((*owner, injury.entry, told.name, injury.area, injury.ends))

    def _flush(self, rows: int = 64) -> None:
        """Many rows to a statement. These are values by the million, which `insert_all` would inspect one by one."""
        for name, values in self.values.items():
            size = rows * (width := len(_COLUMNS[name].split()))
            marks = ", ".join([f"({', '.join([_BLANK_IS_NULL] * width)})"] * rows)
            whole = len(values) - len(values) % size
            chunks = [values[at : at + size] for at in range(0, whole, size)]
            self.db.conn.executemany(f"INSERT INTO {name} VALUES {marks}", chunks)
            del values[:whole]
