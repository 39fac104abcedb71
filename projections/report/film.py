"""A stretch of entries kept for the page: the latest in full, to replay, and all of them as lines on a chart."""

from collections import deque
from typing import NamedTuple

from woundbook.domain.state import Character
from woundbook.projections.history.timeline import Moment
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording import story

MOST_FRAMES = 400


class Reading(NamedTuple):
    """A character from the entry at position `at` on. With no maximum, `level` is the damage taken, below 0."""

    at: int
    level: int
    bleeding: bool
    dead: bool
    gone: bool = False


class Film:
    """An entry that the audience cannot see takes no position."""

    def __init__(self, audience: Audience) -> None:
        self.audience, self.length = audience, 0
        self.frames: deque[Moment] = deque(maxlen=MOST_FRAMES)
        self.readings: dict[str, list[Reading]] = {}
        self.people: dict[str, Character] = {}
        self.fights: dict[int, tuple[int, int]] = {}

    def add(self, moment: Moment) -> None:
        if not moment.entry.steps or (self.audience.players and not story.tell(moment, self.audience)):
            return
        before, after, at = moment.before, moment.after, self.length
        for who in before.living | after.living:
            character = after.find(who) or before[who]
            if character.in_party and self.audience.counts(character):
                level = -character.damage if character.hp is None else character.hp
                reading = Reading(at, level, bool(character.timer), bool(character.death), not after.find(who))
                readings, self.people[who] = self.readings.setdefault(who, []), character
                readings += [reading] * (not readings or readings[-1][1:] != reading[1:])
        if fight := after.fight or before.fight:
            self.fights[fight.number] = self.fights.get(fight.number, (at,))[0], at
        self.frames.append(moment)
        self.length += 1
