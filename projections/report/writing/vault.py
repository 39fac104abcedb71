"""A whole campaign as linked Markdown notes, for an Obsidian vault or any other folder of notes."""

from collections.abc import Iterator

from woundbook.projections.report.content import OF_A_LIFE, OF_A_SESSION, Content, Frame, Life, Mention
from woundbook.projections.report.writing import outline
from woundbook.projections.report.writing.atlas import Atlas, Leaf, file_of_session
from woundbook.projections.report.writing.escaping import inline, leading
from woundbook.projections.report.writing.markdown import blocks_of, joined, seal_block


def notes_of(report: Content) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    vault = _Vault(report)
    yield "index.md", joined(vault.index())
    for number, leaf in enumerate(vault.atlas.leaves):
        yield f"{leaf.name}.md", joined(vault.session(leaf, vault.atlas.leaves[number + 1 : number + 2]))
    for life in report.lives:
        yield f"{vault.atlas.file_of_life[life.person.seen.id]}.md", joined(vault.life(life))


class _Vault:
    def __init__(self, report: Content) -> None:
        self.report, self.atlas = report, Atlas(report)

    def _link(self, mention: Mention) -> str | None:
        file = self.atlas.file_of_entry.get(mention.entry)
        return f"{file}.md#Entry%20{mention.entry}" if file else None

    def _opening(self, title: str) -> list[str]:
        return [f"# {inline(title)}", "", f"[{inline(self.report.campaign)}](index.md)"]

    def index(self) -> Iterator[list[str]]:
        report = self.report
        yield [f"# {inline(outline.heading(report))}", "", inline(outline.dateline(report))]
        yield from blocks_of(outline.standing(report, None))
        yield ["", "## Sessions", ""]
        yield [f"- [{inline(part.title)}]({file_of_session(part.number)}.md), {part.span}" for part in report.parts]
        yield ["", "## Characters", "", "| Name | Damage dealt | Damage taken | Kills |", "| --- | --: | --: | --: |"]
        for person, tally, _ in report.lives:
            name = f"[{inline(person.name)}]({self.atlas.file_of_life[person.seen.id]}.md)"
            yield [f"| {name} | {tally.dealt:,} | {tally.taken:,} | {tally.kills:,} |"]
        yield from blocks_of(outline.roll_of_the_dead(report), self._link)
        yield from blocks_of(outline.records(report))
        yield seal_block(report)

    def session(self, leaf: Leaf, following: list[Leaf]) -> Iterator[list[str]]:
        yield [*self._opening(leaf.title), "", f"{leaf.part.span}."]
        if leaf.is_first:
            yield from blocks_of(outline.sections_of(leaf.part.mentions, OF_A_SESSION, None), self._link)
        yield ["", "## Blow by blow"]
        yield from map(_entry, leaf.frames)
        yield from (["", f"Next: [{inline(other.title)}]({other.name}.md)"] for other in following)

    def life(self, life: Life) -> Iterator[list[str]]:
        yield self._opening(life.person.name)
        yield from blocks_of({"Now": [outline.item_for(life.person)]})
        yield from blocks_of(outline.sections_of(life.mentions, OF_A_LIFE, None), self._link)


def _entry(frame: Frame) -> list[str]:
    texts = [line.text for line in frame.story]
    if frame.correction:
        texts.append(frame.correction)
    return [
        "",
        f"### Entry {frame.entry}",
        "",
        f"*{inline(frame.when)}*",
        "",
        *(f"- {leading(text)}" for text in texts),
    ]
