"""States saved at intervals and at the head, so that reading any moment folds a bounded number of entries.

The dead would make each checkpoint larger than the last, so each is stored once, for the span of places that it lasts.
"""

import sqlite3
from dataclasses import replace
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from woundbook.campaign.storage.index import LAST
from woundbook.domain.state import Character, State

EVERY = 128
TABLES = {
    "_checkpoints": "(place TEXT PRIMARY KEY, clock INTEGER, session INTEGER, fights INTEGER, state BLOB)",
    "_graves": "(who TEXT, since TEXT, until TEXT, body BLOB)",
}
INDEXES = ("_graves_until ON _graves (until, who)",)
Counter = Literal["clock", "session", "fights"]


@cache
def _states() -> TypeAdapter[State]:
    return TypeAdapter(State)


@cache
def _characters() -> TypeAdapter[Character]:
    return TypeAdapter(Character)


def save(sql: sqlite3.Connection, place: str, state: State, dead_before: dict[str, Character]) -> None:
    """`dead_before` is the previous checkpoint's dead."""
    row = (place, state.clock, state.session, state.fights, _states().dump_json(replace(state, dead={})))
    sql.execute("INSERT INTO _checkpoints VALUES (?,?,?,?,?)", row)
    gone = [(place, LAST, who) for who, old in dead_before.items() if state.dead.get(who) != old]
    sql.executemany("UPDATE _graves SET until = ? WHERE until = ? AND who = ?", gone)
    new = [(who, place, LAST, _characters().dump_json(c)) for who, c in state.dead.items() if dead_before.get(who) != c]
    sql.executemany("INSERT INTO _graves VALUES (?,?,?,?)", new)


def load(sql: sqlite3.Connection, before: str, counter: Counter = "clock", most: int = 2**62) -> tuple[str, State]:
    """The last checkpoint before a place at which a counter was still at most some value, or else the opening one."""
    query = f"SELECT place, state FROM _checkpoints WHERE place < ? AND ({counter} <= ? OR place = '') ORDER BY place"
    place, saved = sql.execute(f"{query} DESC LIMIT 1", (before, most)).fetchone()
    state = _states().validate_json(saved)
    graves = sql.execute("SELECT who, body FROM _graves WHERE until > ? AND since <= ?", (place, place))
    state.dead = {who: _characters().validate_json(body) for who, body in graves}
    return place, state


def forget(sql: sqlite3.Connection, since: str) -> None:
    """Those from a place on, and in any case the head's, which is saved afresh after every change."""
    (since,) = sql.execute(
        "SELECT min(:since, coalesce(max(place), :since)) FROM _checkpoints WHERE place > ''", {"since": since}
    ).fetchone()
    if sql.execute("DELETE FROM _checkpoints WHERE place >= ?", (since,)).rowcount:
        sql.execute("DELETE FROM _graves WHERE until >= ? AND since >= ?", (since, since))
        sql.execute("UPDATE _graves SET until = ? WHERE until >= ?", (LAST, since))
