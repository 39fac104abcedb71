"""Notes are never recorded twice: telling a file's new lines from those that are in the book already."""

import re
from collections import Counter
from collections.abc import Sequence
from shlex import quote
from typing import NamedTuple

from woundbook.campaign.language.corrections import read_correction
from woundbook.campaign.storage.book import Book
from woundbook.domain.errors import Refusal
from woundbook.domain.names import term


class _Known(NamedTuple):
    """An entry that the file may hold, in any of its wordings. One that is not `needed` may be left out."""

    number: int
    text: str
    wordings: list[tuple[str, ...]]
    needed: bool


def _plain(text: str) -> str:
    """A line without what makes no difference to it."""
    bare = re.sub(r"(?i) (?:--|—|–)accept\b|\.$|[\"“”„]", "", text)
    return re.sub(r" ?([,=]) ?", r"\1", term(re.sub(r"(?<!\w)[-–−](?=\d)", "minus", bare)))


def already_recorded(book: Book, file: str, label: str, lines: Sequence[tuple[int, str]]) -> int | None:
    """How many of a file's lines, from the top, are recorded already. None if it was rewritten for a new evening."""
    known = _recorded_from(book, file)
    if not known:
        return 0
    new, at = [_plain(text) for _, text in lines], 0
    for index, entry in enumerate(known):
        fitting = [len(w) for w in entry.wordings if tuple(new[at : at + len(w)]) == w]
        if fitting or not entry.needed:
            at += max(fitting, default=0)
            continue
        needed, present = [k for k in known if k.needed], Counter(new)
        still_there = Counter(next((w[0] for w in k.wordings if present[w[0]]), "") for k in needed) & present
        if 2 * still_there.total() < len(needed) and not _one_word_replaced(needed, new):
            return None
        raise _edited(label, lines, new, at, known, index)
    return at


def _one_word_replaced(known: list[_Known], new: list[str]) -> bool:
    """Mending a name throughout can change most lines, but makes no new evening."""
    old, fresh = (" ".join(lines).split() for lines in ([k.wordings[0][0] for k in known], new[: len(known)]))
    swaps = {pair for pair in zip(old, fresh, strict=False) if pair[0] != pair[1]}
    return len(known) > 2 and len(old) == len(fresh) and len(swaps) == 1


def _recorded_from(book: Book, file: str) -> list[_Known]:
    """The file's latest evening, with the corrections made to it since."""
    query = "SELECT max(number) FROM _records WHERE file = ? AND first = 1"
    (start,) = book.sql.execute(query, (file,)).fetchone()
    if start is None:
        return []
    own = book.index.headers(book.head, "file = :file AND number >= :start", file=file, start=start)
    known = {h.number: [_Known(h.number, h.text, [(_plain(h.text),)], h.stands)] for h in own}
    where = "kind != 'played' AND number > :start AND stands AND kind NOT IN ('undo', 'redo')"
    for header in book.index.headers(book.head, where, start=start):
        if header.number in known or not (group := known.get(header.target or 0)):
            continue
        wording = tuple(map(_plain, read_correction(header.text).lines))
        if header.kind == "amend":
            group[0].wordings.append(wording)
        elif header.kind == "insert":
            group.append(_Known(header.number, header.text, [wording], needed=False))
        else:
            group[0] = group[0]._replace(needed=False)
    return [entry for group in known.values() for entry in group]


def _edited(
    label: str, lines: Sequence[tuple[int, str]], new: list[str], at: int, known: list[_Known], index: int
) -> Refusal:
    entry, following = known[index], known[index + 1 : index + 2]
    place, text = lines[min(at, len(lines) - 1)]
    if at == len(new) or any((new[at],) in other.wordings for other in following):
        cause, mend = f'entry {entry.number} ("{entry.text}") is gone from here', f"void {entry.number}"
    elif tuple(new[at + 1 : at + 2]) in entry.wordings:
        previous = known[index - 1].number if index else entry.number - 1
        cause, mend = "this line is new among the recorded ones", f"insert {previous} {quote(text)}"
    else:
        cause, mend = (
            f'this line was recorded as entry {entry.number}, "{entry.text}"',
            f"amend {entry.number} {quote(text)}",
        )
    return Refusal(
        f"{label}:{place}: The file was edited after it was recorded: {cause}. To change the book too, run:\n"
        f"  woundbook {mend}\n"
        "Then record the file again. Nothing was recorded. If it is really a new evening's notes, add --again."
    )
