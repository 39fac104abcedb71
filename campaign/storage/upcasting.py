"""How a record of an older format is read as today's. Its stored bytes, hash and seal never change.

Each class stands for one shape of record, in the form that `eventsourcing` upcasts: `class_version` is the format in
which the shape last changed, and `upcast_v1_v2` turns the fields of format 1 into those of format 2. A new field with
a default needs no upcaster. Nothing here may call today's reader or rules, which are free to change.
"""

from typing import Any, ClassVar

from woundbook import data
from woundbook.campaign.storage.records import CONTROL, Corrected, Opened, Played, Record

Fields = dict[str, Any]


class StoredShape:
    """Once upcast, an instance's attributes are the fields of a `model`."""

    model: ClassVar[type[Record]]
    class_version: ClassVar[int]
    originator_id: str


class OpenedShape(StoredShape):
    model = Opened
    class_version = 2

    @staticmethod
    def upcast_v1_v2(fields: Fields) -> None:
        """Format 1 kept some of its rules in the program. They join the rules that it stored.

        It also took the campaign's name from the file's as it was, control characters and all.
        """
        fields["name"] = CONTROL.sub("?", fields["name"])
        _fill_in(fields["rules"], data.toml("format-1.toml"))


class PlayedShape(StoredShape):
    model = Played
    class_version = 1


class CorrectedShape(StoredShape):
    model = Corrected
    class_version = 2

    @staticmethod
    def upcast_v1_v2(fields: Fields) -> None:
        """Format 1 did not store a correction's lines apart, but each is the text of a step in its patch."""
        corrected = fields["number"] if fields["kind"] == "insert" else fields["target"]
        for revision in fields["patch"]:
            if revision["entry"] == corrected:
                fields["lines"] = [step["text"] for step in revision["steps"]]


SHAPES: dict[str, type[StoredShape]] = {
    "opened": OpenedShape,
    "played": PlayedShape,
    "amend": CorrectedShape,
    "insert": CorrectedShape,
    "void": CorrectedShape,
    "undo": CorrectedShape,
    "redo": CorrectedShape,
}
"""By a record's kind, which is stored as its topic."""


def _fill_in(stored: Fields, missing: Fields) -> None:
    """Add whatever the stored values lack, at any depth. A stored value always wins."""
    for name, value in missing.items():
        if name not in stored:
            stored[name] = value
        elif isinstance(value, dict) and isinstance(stored[name], dict):
            _fill_in(stored[name], value)
