"""A report as Markdown, whole or as chat messages. A block is a few lines that belong together."""

from collections.abc import Callable, Iterable, Iterator

from woundbook.projections.report.content import Content, Mention
from woundbook.projections.report.writing.escaping import inline, leading, without_mentions
from woundbook.projections.report.writing.outline import Item, Sections, dateline, heading, outline
from woundbook.projections.report.writing.splitting import split_into_messages

Link = Callable[[Mention], str | None]


def as_markdown(report: Content) -> str:
    return joined(_blocks(report))


def as_messages(report: Content) -> list[str]:
    return split_into_messages([without_mentions(line) for line in block] for block in _blocks(report))


def joined(blocks: Iterable[list[str]]) -> str:
    return "".join(f"{line}\n" for block in blocks for line in block)


def _blocks(report: Content) -> Iterator[list[str]]:
    yield [f"# {inline(heading(report))}", "", inline(dateline(report))]
    yield from blocks_of(outline(report))
    yield seal_block(report)


def seal_block(report: Content) -> list[str]:
    return ["", f"Seal: `{report.seal}`"]


def blocks_of(sections: Sections, link: Link | None = None) -> Iterator[list[str]]:
    """A heading stays with its first item."""
    for title, items in sections.items():
        first, *others = [_item(item, link) for item in items]
        yield ["", f"## {title}", "", *first]
        yield from others


def _item(item: Item, link: Link | None) -> list[str]:
    text = f"**{inline(item.lead)}**: {inline(item.text)}" if item.lead else leading(item.text)
    target = link(item.about) if link and item.about else None
    if target and item.about:
        text += f" ([entry {item.about.entry}]({target}))"
    return [f"- {text}", *(f"  - {leading(detail)}" for detail in item.details)]
