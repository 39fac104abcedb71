"""Which reasons for a correction players may read."""

from collections.abc import Iterable

from woundbook.domain import events as e
from woundbook.domain.steps import Step
from woundbook.projections.players.allowed import Players
from woundbook.projections.players.telling_words import plain_words, words_in

_OF_A_SHEET = (e.CharacterAdded, e.SheetChanged, e.HitPointsSet, e.Renamed, e.PieceWorn, e.Revived, e.Healed, e.Injured)


def allowed_reason(why: str, versions: Iterable[tuple[Step, ...]], players: Players) -> str | None:
    """A reason speaks of its entry, so it is withheld if any version of that entry held a secret that it could name."""
    names_a_statistic = bool(plain_words("statistics") & set(words_in(why)))
    for steps in versions:
        for step in steps:
            for event in step.events:
                if _is_secret(event, players) or (names_a_statistic and _rests_on_a_secret(event, players)):
                    return None
    return players.text(why)


def _people_in(event: e.Event) -> list[str]:
    return [who for who in (getattr(event, "who", None), getattr(event, "by", None)) if who]


def _is_secret(event: e.Event, players: Players) -> bool:
    if isinstance(event, e.Noted):
        return event.secret
    if isinstance(event, _OF_A_SHEET) and not players.is_companion(event.who):
        return True
    return not all(map(players.may_know, _people_in(event)))


def _rests_on_a_secret(event: e.Event, players: Players) -> bool:
    if isinstance(event, e.TimerSet) or (isinstance(event, e.Injured) and event.fatal):
        return True
    return not all(map(players.is_companion, _people_in(event)))
