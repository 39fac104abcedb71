"""Lines of Markdown packed into chat messages."""

from collections.abc import Iterable, Iterator

LONGEST_MESSAGE = 2000


def length_of(text: str) -> int:
    """In UTF-16 units, the stricter way to count: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def split_into_messages(blocks: Iterable[list[str]]) -> list[str]:
    """A block, such as a character's lines, stays in one message if any could hold it. Otherwise a line does."""
    messages: list[str] = []
    for piece in _pieces(blocks):
        if messages and length_of(messages[-1]) + 1 + length_of(piece) <= LONGEST_MESSAGE:
            messages[-1] += "\n" + piece
        elif piece.strip():
            messages.append(piece.lstrip("\n"))
    return [message.rstrip() for message in messages]


def _pieces(blocks: Iterable[list[str]]) -> Iterator[str]:
    for block in blocks:
        whole = "\n".join(block)
        if length_of(whole) <= LONGEST_MESSAGE:
            yield whole
        else:
            for line in block:
                yield from _parts_of(line)


def _parts_of(line: str) -> Iterator[str]:
    while length_of(line) > LONGEST_MESSAGE:
        cut = _where_to_cut(line)
        yield line[:cut]
        line = line[cut:].lstrip(" ")
    yield line


def _where_to_cut(line: str) -> int:
    """At a space if there is one near the limit, and never between a backslash and what it escapes."""
    fitting = line.encode("utf-16-le")[: 2 * LONGEST_MESSAGE].decode("utf-16-le", errors="ignore")
    space = fitting.rfind(" ", len(fitting) // 2)
    if space > 0:
        return space
    backslashes = len(fitting) - len(fitting.rstrip("\\"))
    return len(fitting) - backslashes % 2
