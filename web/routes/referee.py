"""The referee's screen, its stream, and the forms that it opens."""

from functools import partial

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from woundbook.domain.errors import Refusal
from woundbook.web.pages import forms, referee
from woundbook.web.pages.advice import refusal_html
from woundbook.web.pages.drawing import draw, macros
from woundbook.web.routes.kinds import sheet, sitting_of
from woundbook.web.routes.starting import start_page
from woundbook.web.serving.live import PageStream, Snapshot
from woundbook.web.sitting import Sitting


def page(request: Request) -> Response:
    sitting = sitting_of(request)
    if sitting.open_campaign is None:
        return HTMLResponse(start_page(sitting))
    try:
        return HTMLResponse(referee.page(_with_phones(sitting, sitting.referee_screen())))
    except Refusal as refusal:
        return HTMLResponse(start_page(sitting, refusal))


async def stream(request: Request) -> Response:
    sitting = sitting_of(request)
    admitted = partial(sitting.links.admits_referee, request.state.token)
    return PageStream(sitting.live, "referee", partial(snapshot, sitting), admitted)


def snapshot(sitting: Sitting) -> Snapshot:
    try:
        return _with_phones(sitting, sitting.referee_screen())
    except Refusal as refusal:
        name = sitting.open_campaign.path.name if sitting.open_campaign else None
        return {"campaign": name, "regions": {"dangers": refusal_html(refusal)}}


def _with_phones(sitting: Sitting, screen: Snapshot) -> Snapshot:
    phones = macros("regions.html").phones(sitting.live.streams["players"])
    return {**screen, "regions": {**screen["regions"], "phones": phones}}


def menu(sitting: Sitting, query: QueryParams) -> str:
    return draw("sheets/menu.html", verbs=forms.verbs_by_group())


def verb_form(verb: str, sitting: Sitting, query: QueryParams) -> str:
    return forms.form_for(verb, sitting.campaign, query.get("who"))


def severity(sitting: Sitting, query: QueryParams) -> str:
    return draw("parts/severity.html", basket=sitting.campaign.basket(query.get("effects", "")))


def house_rules(sitting: Sitting, query: QueryParams) -> str:
    return draw("sheets/rules.html", rulebook=sitting.campaign.rules())


ROUTES = [
    Route("/", page),
    Route("/stream", stream),
    sheet("/menu", menu),
    sheet("/severity", severity),
    sheet("/rules", house_rules),
    sheet("/evening", lambda sitting, query: draw("sheets/evening.html")),
    *(sheet(f"/form/{verb}", partial(verb_form, verb)) for verb in forms.VERBS_WITH_FORMS),
]
