"""From a Markdown or Obsidian note to its lines."""

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from woundbook.campaign.jottings.outcomes import Context, NoteLine


def markdown_lines(text: str) -> list[NoteLine]:
    """The lines that say something, in order and without their markup."""
    found = []
    context = Context.PLAIN
    for block in MarkdownIt().use(front_matter_plugin).parse(text):
        if block.type == "inline" and block.map:
            for offset, line in enumerate(block.content.split("\n")):
                found.append(NoteLine(block.map[0] + offset + 1, line, context))
        context = Context.HEADING if block.type == "heading_open" else Context.PLAIN
    return found
