"""A new campaign, the demo, and the prompt."""

import os
from itertools import count
from pathlib import Path
from shlex import quote
from typing import Annotated

from typer import Argument, BadParameter, Option

from woundbook import data
from woundbook.campaign.api.campaign import Campaign
from woundbook.campaign.exchange import files
from woundbook.campaign.storage.file import explained
from woundbook.cli import output
from woundbook.cli.options import Dice, Which, opened
from woundbook.projections.wording.lines import Line, counted

DEMO_SEED = 7
DEMO_TOUR = (
    "why Brannoc",
    'whatif "amend 53 bandage Brannoc by Mira"',
    "odds",
    "replay --fight 1",
    "aim Tibb",
    "report",
    "play",
)


def init_command(
    name: Annotated[str, Argument(metavar="NAME", help="The campaign becomes NAME.woundbook.")],
    seed: Annotated[int | None, Option(metavar="N", help="For the program's dice; random if left out.")] = None,
    source: Annotated[Path | None, Option("--from", metavar="FILE", help="Restore a JSON Lines export.")] = None,
) -> None:
    """Make a new campaign file."""
    if source and seed is not None:
        raise BadParameter("an export brings its own seed. Leave it out.", param_hint="--seed")
    if source:
        campaign = Campaign.restore(name, source, progress=output.PROGRESS)
        next_step = f"It holds {counted(campaign.status().entry, 'entry', 'entries')}. `verify` prints its seal."
    else:
        campaign = Campaign.create(name, seed=seed)
        next_step = "Next: `woundbook add Ann --hp 12`, `woundbook import party.csv` or `woundbook play`."
    made = files.with_suffix(name)
    lines = [Line(f"Made {made}.", "good"), Line(next_step)]
    output.show(lines + [Line(f"Name it in each command with: -c {quote(str(made))}")] * (not _is_default(campaign)))


def _is_default(campaign: Campaign) -> bool:
    here = [path.absolute() for path in files.campaigns_in(Path())]
    return here == [campaign.path] and not os.environ.get("WOUNDBOOK_CAMPAIGN")


def demo_command() -> None:
    """Make a ready campaign of three sessions to try things on."""
    folder = _free_folder()
    campaign = Campaign.create(folder / "demo", seed=DEMO_SEED)
    recorded = campaign.record(data.text("demo.txt"), accept=True)
    files.write(folder / "demo.html", [campaign.report().html().encode()])
    which = "" if _is_default(campaign) else f" -c {folder / 'demo'}"
    output.show([
        Line(f"Recorded {recorded.count} entries of three sessions in {folder / 'demo.woundbook'}.", "good"),
        Line(""),
        *campaign.overview(),
        Line(""),
        Line(f"Open {folder / 'demo.html'} for the players' report. Brannoc's player disputes that death, so try:"),
        *(Line("", label=f"  woundbook {command}{which}") for command in DEMO_TOUR),
    ])  # fmt: skip


def _free_folder() -> Path:
    """Here, unless a campaign is here already: a second one would make every command ask which is meant."""
    if not files.campaigns_in(Path()) and not os.path.lexists("demo.html"):
        return Path()
    names = (f"woundbook-demo-{n}".removesuffix("-1") for n in count(1))
    with explained(folder := Path(next(name for name in names if not os.path.lexists(name)))):
        folder.mkdir()
    return folder


def play_command(dice: Dice = "auto", campaign: Which = None) -> None:
    """Open a prompt for the table, with completion and a status bar."""
    from woundbook.cli.prompt import Prompt

    Prompt(opened(campaign), dice).run()
