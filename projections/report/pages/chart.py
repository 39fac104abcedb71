"""Hit points over some of a report's entries, one lane to a character. Every length is a percentage of the lane."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from woundbook.projections.report.content import Course, Reading

MOST_LANES = 16
MOST_FIGHTS = 24
RESOLUTION = 200
LABEL_WIDTH = 14
"""The room that a label on the axis needs on a phone."""


class Band(NamedTuple):
    left: float
    width: float
    name: str = ""


class Tick(NamedTuple):
    """A day or a session. One with no `label` is too near the last to be named, but can still be tapped."""

    left: float
    label: str
    link: str = ""


class Lane(NamedTuple):
    name: str
    scale: str
    summary: str
    line: str
    area: str
    bleeding: list[Band]
    deaths: list[float]


class Chart(NamedTuple):
    axis: str
    lanes: list[Lane]
    lanes_left_out: int
    fights: list[Band]
    ticks: list[Tick]


class Span(NamedTuple):
    """The positions from `start` to just before `end`."""

    start: int
    end: int

    def share(self, position: float) -> float:
        return round(100 * (position - self.start) / max(1, self.end - self.start), 2)

    def band(self, start: int, end: int, name: str = "") -> Band:
        left = self.share(max(start, self.start))
        return Band(left, round(self.share(min(end, self.end)) - left, 2), name)


def chart_of(course: Course, span: Span, sessions: Sequence[tuple[int, int, str]] = ()) -> Chart:
    """The axis shows days, or else the `sessions`: the position, number and link of each."""
    lanes = []
    for who, readings in course.readings.items():
        own = _within(readings, span)
        if any(not (reading.dead or reading.gone) for reading in own):
            lanes.append((course.names[who], own))
    fights = [span.band(*fight) for fight in course.fights if fight[0] < span.end and fight[1] > span.start]
    stops = sessions or [(position, day, "") for position, day in _days_within(course.days, span)]
    return Chart(
        axis="Session" if sessions else "Day",
        lanes=[_lane(name, readings, span) for name, readings in lanes[-MOST_LANES:]],
        lanes_left_out=max(0, len(lanes) - MOST_LANES),
        fights=fights if len(fights) <= MOST_FIGHTS else [],
        ticks=_ticks(stops, span),
    )


def _within(readings: list[Reading], span: Span) -> list[Reading]:
    first = max(0, bisect_right(readings, span.start, key=lambda reading: reading.position) - 1)
    last = bisect_left(readings, span.end, key=lambda reading: reading.position)
    return [reading._replace(position=max(reading.position, span.start)) for reading in readings[first:last]]


def _days_within(days: list[tuple[int, int]], span: Span) -> list[tuple[int, int]]:
    first = max(0, bisect_right(days, span.start, key=lambda day: day[0]) - 1)
    last = bisect_left(days, span.end, key=lambda day: day[0])
    return [(max(position, span.start), day) for position, day in days[first:last]]


def _ticks(stops: Sequence[tuple[int, int, str]], span: Span) -> list[Tick]:
    ticks, free_from = [], 0.0
    for position, number, link in stops:
        left = span.share(position)
        if free_from <= left <= 100 - LABEL_WIDTH / 2:
            ticks.append(Tick(left, str(number), link))
            free_from = left + LABEL_WIDTH / 2 + len(str(number))
        elif link:
            ticks.append(Tick(left, "", link))
    return ticks


def _thinned(readings: list[Reading], span: Span) -> list[Reading]:
    """Where entries are closer than a chart can show, the worst of them stands for all, and the last is kept."""
    kept = []
    for _, group in groupby(readings, lambda reading: span.share(reading.position) * RESOLUTION // 100):
        close = list(group)
        kept += sorted({min(close, key=lambda reading: (not reading.dead, reading.level)), close[-1]})
    return kept


def _lane(name: str, readings: list[Reading], span: Span) -> Lane:
    levels = [reading.level for reading in readings]
    most = max(reading.most or 0 for reading in readings)
    top, bottom = (max(most, *levels), 0) if most else (max(0, *levels), min(-1, *levels))
    line, area, bleeding, deaths, was_dead = "", "", [], [], False
    kept = _thinned(readings, span)
    for reading, following in pairwise([*kept, kept[-1]._replace(position=span.end)]):
        start, end = span.share(reading.position), span.share(following.position)
        if reading.dead and not was_dead:
            deaths.append(span.share(reading.position + 0.5))
        was_dead = reading.dead
        if reading.dead or reading.gone:
            continue
        y = round(96 - 90 * (max(reading.level, bottom) - bottom) / (top - bottom))
        line += f"V{y}H{end}" if line.endswith(f"H{start}") else f"M{start} {y}H{end}"
        area += f"M{start} 100V{y}H{end}V100z"
        if reading.bleeding:
            bleeding.append(span.band(reading.position, following.position))
    summary = f"{name}: from {levels[0]} to {levels[-1]} {'hp' if most else 'hp from whole'}, lowest {min(levels)}"
    if bleeding:
        summary += "; bled"
    if deaths:
        summary += "; died"
    return Lane(name, f"0–{top} hp" if most else "no maximum", summary, line, area, bleeding, deaths)
