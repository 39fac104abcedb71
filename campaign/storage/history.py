"""The campaign's history up to a point, as corrected or as it was written."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from woundbook.campaign.storage import checkpoints
from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.index import LAST, own_place
from woundbook.campaign.storage.records import short_seal
from woundbook.domain import roster
from woundbook.domain.clock import DAY, START, read_time, stamp
from woundbook.domain.errors import Misread, Refusal, UnknownName
from woundbook.domain.events import Noted
from woundbook.domain.names import key_of
from woundbook.domain.state import Character, State
from woundbook.projections.history.timeline import Amendment, Entry, Moment, cut_at, fold, moments, ties_in
from woundbook.projections.players.audience import Audience, Member, Players

Point = int | str | None
"""An entry number, "day 3 14:00" or "session 2". None is now."""


class History:
    """Implements `projections.timeline.Timeline`. It uses records 1 to `written`, and ends at the place `last`."""

    def __init__(self, book: Book, at: Point = None, as_written: bool = False) -> None:
        self.book, self.written, self.number = book, book.head, book.head
        self.last = self._trusted_before = LAST
        self._cut: Entry | None = None
        text = " ".join(str(at).casefold().replace(",", " ").split())
        if at is None:
            return
        if found := re.fullmatch(r"(?:entry |#)?(\d{1,9})", text):
            self._end_at_entry(int(found[1]), as_written)
        elif found := re.fullmatch(r"session ?(\d{1,9})", text):
            self._end_with_session(int(found[1]), as_written)
        elif found := re.fullmatch(r"day ?(\d{1,9})(?: (?:at )?(\S+))?", text):
            midnight = (int(found[1]) - 1) * DAY
            end_of_day = max(midnight, min(midnight + DAY - 1, self._state_before(LAST).clock))
            self._end_at_time(midnight + read_time(found[2]) if found[2] else end_of_day, as_written)
        else:
            raise Misread(f'"{at}" is not a point in the campaign. Give an entry number, "day 3 14:00" or "session 2".')

    def _rewind(self, written: int) -> None:
        self.written = self.number = written
        self._trusted_before = self.book.index.first_change_after(written)

    def _end_at_entry(self, number: int, as_written: bool) -> None:
        self.require(number)
        if as_written:
            self._rewind(number)
        else:
            self.last, self.number = self.book.index.place_of(number), number

    def _end_with_session(self, session: int, as_written: bool) -> None:
        following = next((m.entry for m in self.since("session", session + 1)), None)
        if following is None and session > (latest := self._state_before(LAST).session):
            raise Refusal(f"There is no session {session}: the latest is {latest}. `session` begins one.")
        if following and as_written:
            self._rewind(int(following.place.partition(".")[0]) - ("." not in following.place))
        elif following:
            self._end_before(following)

    def _end_at_time(self, minute: int, as_written: bool) -> None:
        if as_written:
            passing = self.book.index.headers(
                self.written, "clock > :t AND stands AND kind = 'played'", limit=1, t=minute
            )
            self._rewind(passing[0].number if passing else self.written)
        now = self._state_before(LAST).clock
        if not START <= minute <= now:
            raise Refusal(f"{stamp(minute)} is outside the campaign. Choose from {stamp(START)} to {stamp(now)}.")
        if moment := next(self.since("clock", minute + 1), None):
            if minute == moment.before.clock and len(moment.entry.steps) == 1:
                self._end_before(moment.entry)
            else:
                self._cut = cut_at(moment, minute)
                self.last, self.number = moment.entry.place, moment.entry.number

    def _end_before(self, entry: Entry) -> None:
        earlier = self.book.index.headers(self.written, "place < :place", "place DESC", 1, place=entry.place)
        self.last, self.number = (earlier[0].place, earlier[0].number) if earlier else ("", 0)

    @property
    def is_present(self) -> bool:
        return (self.written, self.last) == (self.book.head, LAST)

    def seal(self, number: int | None = None) -> str:
        """The seal of one record, by default the last that this history rests on."""
        number = self.written if number is None else number
        return short_seal(number, self.book.log.hash_of(number) or "")

    def require(self, number: int) -> None:
        if not 0 <= number <= self.written:
            raise Refusal(f"There is no entry {number}: the last is {self.written}. `log` lists them.")

    def entries(self, after: str = "", last: str = LAST) -> Iterator[Entry]:
        found = self.book.index.entries(self.written, after, min(last, self.last))
        for entry in self.book.tracked(found, "Reading the log"):
            yield self._cut if self._cut and entry.place == self.last else entry

    def _checkpoint(self, before: str, counter: checkpoints.Counter = "clock", most: int = 2**62) -> tuple[str, State]:
        usable = min(before, self._trusted_before, self.last) or own_place(0)
        return checkpoints.load(self.book.sql, usable, counter, most)

    def _state_before(self, place: str) -> State:
        start, state = self._checkpoint(place)
        for entry in self.entries(start, place):
            if entry.place != place:
                fold(state, entry)
        return state

    def state_after(self, place: str) -> State:
        return self._state_before(place + " ")

    @cached_property
    def state(self) -> State:
        return self._state_before(LAST)

    def moments(self, first: str = "") -> Iterator[Moment]:
        """Each entry from a place on, with the states around it."""
        start, state = self._checkpoint(first)
        return (moment for moment in moments(state, self.entries(start)) if moment.entry.place >= first)

    def since(self, counter: checkpoints.Counter, value: int) -> Iterator[Moment]:
        start, state = self._checkpoint(LAST, counter, value - 1)
        return (moment for moment in moments(state, self.entries(start)) if getattr(moment.after, counter) >= value)

    def moment(self, number: int) -> Moment | None:
        place = self.book.index.place_of(number)
        found = next(self.moments(place), None)
        return found if found and found.entry.number == number else None

    def numbered(self, first: int, last: int) -> Iterator[Moment]:
        query = "SELECT min(place), max(place) FROM _records WHERE number BETWEEN ? AND ?"
        start, end = self.book.sql.execute(query, (first, min(last, self.written))).fetchone()
        return takewhile(lambda moment: moment.entry.place <= end, self.moments(start)) if start else iter(())

    def as_first_written(self, number: int) -> Moment | None:
        return History(self.book, number, as_written=True).moment(number)

    def preceding(self, entry: Entry) -> int:
        where = "place < :place AND kind IN ('played', 'insert') AND stands"
        earlier = self.book.index.headers(self.written, where, "place DESC", 1, place=entry.place)
        return earlier[0].number if earlier else 0

    def amendments(self) -> list[Amendment]:
        where = "kind != 'played' AND kind NOT IN ('undo', 'redo') AND stands"
        return [
            Amendment(h.number, h.kind, entry, "; ".join(self.book.index.lines_of(h.number)), h.why)
            for h in self.book.index.headers(self.written, where)
            for entry in [h.number if h.kind == "insert" else h.target or 0]
        ]

    def notes_on(self, numbers: set[int]) -> list[Moment]:
        headers = self.book.index.headers(self.written, "instr(text, '#')")
        maybe = {h.target or 0 if h.kind == "amend" else h.number for h in headers if ties_in(h.text) & numbers}
        return [
            moment
            for moment in filter(None, map(self.moment, sorted(maybe)))
            if any(isinstance(e, Noted) and ties_in(e.text) & numbers for s in moment.entry.steps for e in s.events)
        ]

    def audience(self, players: bool) -> Audience:
        if not players:
            return Audience()
        members = self.book.sql.execute("SELECT id, name, first_name, hidden, side FROM characters")
        query = """SELECT json_extract(data, '$.text') FROM events
            WHERE type = 'noted' AND NOT json_extract(data, '$.secret')"""
        public = {text for (text,) in self.book.sql.execute(query)} if self.written < self.book.head else None
        return Players(map(Member._make, members), self.state, public)

    def subject(self, text: str, audience: Audience) -> tuple[Character, str | None]:
        """The character whom the longest run of leading words names, and the words after that."""
        words = text.split()
        for size in range(len(words), 1, -1):
            try:
                return self.character(" ".join(words[:size]), audience), " ".join(words[size:]) or None
            except UnknownName as fault:
                if roster.led_by(audience.roster(self.state).roster(), fault.about or ""):
                    raise
        return self.character("".join(words[:1]), audience), " ".join(words[1:]) or None

    def character(self, name: str, audience: Audience) -> Character:
        """Anyone by name: on the roster, or else as they were when they left it."""
        visible = audience.roster(self.state)
        try:
            return roster.find(visible, name, "all")
        except Refusal:
            rows = self.book.sql.execute("SELECT id, name, left_entry FROM characters WHERE left_entry ORDER BY 3 DESC")
            for who, _, entry in (row for row in rows.fetchall() if key_of(row[1]) == key_of(name)):
                if (moment := self.moment(entry)) and (gone := moment.before.find(who)) and audience.sees(gone):
                    return gone
            raise
