"""Looking back and ahead: an entry, the table as it was, why something is so, and the odds."""

from starlette.datastructures import QueryParams

from woundbook.domain.errors import Refusal
from woundbook.web.pages import referee
from woundbook.web.pages.drawing import draw
from woundbook.web.routes.kinds import number_in, sheet
from woundbook.web.sitting import Sitting

OLDER_ENTRIES = 100


def entry(sitting: Sitting, query: QueryParams) -> str:
    number = number_in(query, "number")
    found = sitting.campaign.story(number, number)
    if not found:
        raise Refusal(f"There is no entry {number}. The last is {sitting.campaign.head()[0]}.")
    return draw("sheets/entry.html", told=found[0])


def older(sitting: Sitting, query: QueryParams) -> str:
    last = number_in(query, "before") - 1
    story = sitting.campaign.story(max(1, last - OLDER_ENTRIES + 1), last)
    return draw("sheets/log.html", entries=referee.entries(story))


def state(sitting: Sitting, query: QueryParams) -> str:
    point = query.get("at", "").strip() or None
    return draw("sheets/state.html", point=point or "", lines=sitting.campaign.at(point).overview())


def why(sitting: Sitting, query: QueryParams) -> str:
    who, topic = query.get("who", ""), query.get("topic", "").strip()
    answer = sitting.campaign.why(who, topic or None, full="full" in query)
    return draw("sheets/why.html", why=answer, who=who, topic=topic)


def odds(sitting: Sitting, query: QueryParams) -> str:
    lines = query.get("lines", "").strip()
    answer = sitting.campaign.odds(lines) if lines else sitting.campaign.triage()
    return draw("sheets/ahead.html", asks="odds", typed=lines, lines=answer.lines())


def whatif(sitting: Sitting, query: QueryParams) -> str:
    line = query.get("lines", "").strip()
    lines = sitting.campaign.whatif(line).lines() if line else []
    return draw("sheets/ahead.html", asks="whatif", typed=line, lines=lines)


ROUTES = [sheet(f"/{content.__name__}", content) for content in (entry, older, state, why, odds, whatif)]
