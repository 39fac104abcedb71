"""Reading a campaign, now or at an earlier point, as the referee or as the players."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from woundbook.campaign.storage.book import Progress, reading
from woundbook.campaign.storage.history import History, Point
from woundbook.domain.state import Character, State
from woundbook.projections.condition import cards
from woundbook.projections.condition.status import Status, status_of
from woundbook.projections.history import ledger
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line

if TYPE_CHECKING:  # each is imported where it is used, so that `status` starts quickly
    from woundbook.campaign.exchange.queries import Answer
    from woundbook.campaign.forecasting.odds import Odds, Triage
    from woundbook.campaign.forecasting.whatif import WhatIf
    from woundbook.campaign.storage.verifying import Verified
    from woundbook.projections.history.causes import Why
    from woundbook.projections.reference.aim import Aim
    from woundbook.projections.reference.rulebook import Rulebook
    from woundbook.projections.report.content import Report

ExportFormat = Literal["jsonl", "notes", "csv"]


@dataclass(frozen=True)
class View:
    """Holds nothing open: each call reads the file as it is at that instant."""

    path: Path
    progress: Progress | None = None
    point: Point = None
    as_written: bool = False
    players: bool = False

    @contextmanager
    def _reading(self, who: str | None = None) -> Iterator[tuple[History, Audience, Character | None]]:
        with reading(self.path, self.progress) as book:
            history = History(book, self.point, self.as_written)
            audience = history.audience(self.players)
            yield history, audience, history.character(who, audience) if who else None

    def state(self) -> State:
        """The domain's own state, for the prompt. Unlike `status`, its shape may change between releases."""
        with self._reading() as (history, audience, _):
            return audience.roster(history.state)

    def status(self, who: str | None = None) -> Status:
        with self._reading(who) as (history, audience, only):
            return status_of(history.state, history.number, audience, only)

    def overview(self, who: str | None = None) -> list[Line]:
        with self._reading(who) as (history, audience, only):
            return cards.overview(history.state, history.number, audience, only)

    def log(
        self,
        who: str | None = None,
        *,
        session: int | None = None,
        fight: int | None = None,
        entries: tuple[int, int] | None = None,
    ) -> list[ledger.LogRow]:
        with self._reading(who) as (history, audience, only):
            return ledger.log(history, ledger.Selection(only, session, fight, entries), audience)

    def replay(
        self,
        who: str | None = None,
        *,
        session: int | None = None,
        fight: int | None = None,
        entries: tuple[int, int] | None = None,
    ) -> list[ledger.Scene]:
        """With no session, fight or entries given, the latest session."""
        with self._reading(who) as (history, audience, only):
            if (session, fight, entries) == (None, None, None):
                session = history.state.session
            return list(ledger.replay(history, ledger.Selection(only, session, fight, entries), audience))

    def why(self, who: str, topic: str | None = None, *, full: bool = False) -> "Why":
        """With no topic, `who` may end in one, as in "Orc 2 left arm"."""
        from woundbook.projections.history.causes import why

        with self._reading() as (history, audience, _):
            character, rest = (history.character(who, audience), topic) if topic else history.subject(who, audience)
            return why(history, character, rest, audience, full)

    def aim(self, who: str) -> "Aim":
        from woundbook.projections.reference.aim import aim_at

        with self._reading() as (history, audience, _):
            return aim_at(history.character(who, audience), history.state, audience)

    def rules(self) -> "Rulebook":
        from woundbook.projections.reference.rulebook import rulebook_of

        return rulebook_of(self.state())

    def house_rules(self) -> str:
        """The rules in force as commented TOML, which `load_rules` reads."""
        from woundbook.campaign.exchange.rules_file import write_rules

        return write_rules(self.state().rules)

    def odds(self, lines: str) -> "Odds":
        from woundbook.campaign.forecasting.odds import odds

        with self._reading() as (history, audience, _):
            return odds(history, lines, audience)

    def triage(self) -> "Triage":
        from woundbook.campaign.forecasting.odds import triage

        with self._reading() as (history, audience, _):
            return triage(history.state, audience)

    def whatif(self, line: str) -> "WhatIf":
        from woundbook.campaign.forecasting.whatif import whatif

        with self._reading() as (history, audience, _):
            return whatif(history, line, audience)

    def report(self, session: int | None = None, *, everything: bool = False, referee: bool = False) -> "Report":
        """For players, unless `referee` is given."""
        from woundbook.projections.report.content import report_of

        with self._reading() as (history, _, _):
            name, audience = history.book.log.opening().name, history.audience(self.players or not referee)
            return report_of(history, name, history.seal(), audience, session, everything)

    def sql(self, query: str) -> "Answer":
        from woundbook.campaign.exchange.queries import run_query

        with self._reading() as (history, audience, _):
            return run_query(history, query, audience)

    def export(self, format: ExportFormat = "jsonl") -> list[bytes]:
        """The file's lines, in UTF-8."""
        from woundbook.campaign.exchange.exports import export

        with self._reading() as (history, audience, _):
            return export(history, format, audience)

    def verify(self, seal: str | None = None) -> "Verified":
        """Raises `Damaged` if the file was altered, or does not hold the history that a seal stands for."""
        from woundbook.campaign.storage.verifying import verify

        return verify(self.path, seal, self.point, self.progress)
