"""Which record an undo takes back, and which a redo puts back."""

from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.index import Header
from woundbook.domain.errors import Refusal


def target_of(book: Book, kind: str) -> Header:
    return _to_undo(book) if kind == "undo" else _to_redo(book)


def _latest(book: Book, where: str) -> Header | None:
    return next(iter(book.index.headers(book.head, where, "number DESC", 1)), None)


def _to_undo(book: Book) -> Header:
    target = _latest(book, "kind NOT IN ('undo', 'redo') AND stands")
    if target is None:
        raise Refusal("There is nothing to undo: no entry is standing.")
    return target


def _to_redo(book: Book) -> Header:
    """The entry undone last, of those undone since anything else was recorded."""
    other = _latest(book, "kind NOT IN ('undo', 'redo')")
    undos = book.index.headers(book.head, "number > :n AND kind = 'undo'", n=other.number if other else 0)
    for undo in reversed(undos):
        target = _latest(book, f"number = {undo.target} AND NOT stands")
        if target:
            return target
    raise Refusal("There is nothing to redo. `redo` puts back what `undo` took, until another entry is made.")
