"""Which record an undo takes back, and which a redo puts back."""

from typing import NamedTuple

from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.index import Header
from woundbook.domain.errors import Refusal


class Undoable(NamedTuple):
    """The words of the entry that each would act on, or None where there is none."""

    undo: str | None
    redo: str | None


def undoable(book: Book) -> Undoable:
    to_undo, to_redo = _to_undo(book), _to_redo(book)
    return Undoable(to_undo.text if to_undo else None, to_redo.text if to_redo else None)


def target_of(book: Book, kind: str) -> Header:
    target = _to_undo(book) if kind == "undo" else _to_redo(book)
    if target:
        return target
    if kind == "undo":
        raise Refusal("There is nothing to undo: no entry is standing.")
    raise Refusal("There is nothing to redo. `redo` puts back what `undo` took, until another entry is made.")


def _latest(book: Book, where: str) -> Header | None:
    return next(iter(book.index.headers(book.head, where, "number DESC", 1)), None)


def _to_undo(book: Book) -> Header | None:
    return _latest(book, "kind NOT IN ('undo', 'redo') AND stands")


def _to_redo(book: Book) -> Header | None:
    """The entry undone last, of those undone since anything else was recorded."""
    other = _latest(book, "kind NOT IN ('undo', 'redo')")
    undos = book.index.headers(book.head, "number > :n AND kind = 'undo'", n=other.number if other else 0)
    for undo in reversed(undos):
        target = _latest(book, f"number = {undo.target} AND NOT stands")
        if target:
            return target
    return None
