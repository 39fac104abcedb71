"""Hit points over a report's entries, one lane to a character. Every length is a percentage of the lane."""

from itertools import groupby, pairwise
from typing import NamedTuple

from woundbook.domain.state import Character
from woundbook.projections.report.film import Film, Reading

MOST_LANES = 16
RESOLUTION = 400


class Band(NamedTuple):
    left: float
    width: float


class Lane(NamedTuple):
    name: str
    scale: str
    summary: str
    line: str
    area: str
    bleeding: list[Band]
    deaths: list[float]


class Chart(NamedTuple):
    lanes: list[Lane]
    fights: list[tuple[int, Band]]


def position(at: float, film: Film) -> float:
    return round(100 * at / film.length, 2)


def chart_of(film: Film) -> Chart:
    fights = [(n, _band(first, last + 1, film)) for n, (first, last) in film.fights.items()]
    lanes = [_lane(film.people[who], readings, film) for who, readings in list(film.readings.items())[-MOST_LANES:]]
    return Chart(lanes, fights[:: len(fights) // RESOLUTION + 1])


def _band(start: int, end: int, film: Film) -> Band:
    return Band(position(start, film), position(end - start, film))


def _thinned(readings: list[Reading], film: Film) -> list[Reading]:
    """Where entries are closer than a chart can show, the worst of them and the last stand for all."""
    kept = []
    for _, group in groupby(readings, lambda reading: reading.at * RESOLUTION // film.length):
        close = list(group)
        kept += sorted({min(close, key=lambda r: (not r.dead, r.level)), close[-1]})
    return kept


def _lane(character: Character, readings: list[Reading], film: Film) -> Lane:
    levels, most = [reading.level for reading in readings], character.max_hp
    top, bottom = (max(most, *levels), 0) if most else (max(0, *levels), min(-1, *levels))
    line, area, bleeding, deaths, was_dead = "", "", [], [], False
    kept = _thinned(readings, film)
    for reading, following in pairwise([*kept, kept[-1]._replace(at=film.length)]):
        start, end = position(reading.at, film), position(following.at, film)
        if reading.dead and not was_dead:
            deaths.append(position(reading.at + 0.5, film))
        if not (was_dead := reading.dead) and not reading.gone:
            y = round(96 - 90 * (max(reading.level, bottom) - bottom) / (top - bottom), 1)
            line += f"V{y}H{end}" if line.endswith(f"H{start}") else f"M{start} {y}H{end}"
            area += f"M{start} 100V{y}H{end}V100z"
            bleeding += [_band(reading.at, following.at, film)] * reading.bleeding
    unit = "hp" if most else "hp from whole"
    summary = f"{character.name}: from {levels[0]} to {levels[-1]} {unit}, lowest {min(levels)}"
    summary += "; bled" * bool(bleeding) + "; died" * bool(deaths)
    return Lane(character.name, f"0–{top} hp" if most else "no maximum", summary, line, area, bleeding, deaths)
