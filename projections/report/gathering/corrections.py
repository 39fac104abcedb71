"""The corrections that a report owns up to: what the entry said, what it says now, and why."""

from woundbook.projections.players.entries import SeenEntry
from woundbook.projections.players.history import SeenCorrection, SeenHistory
from woundbook.projections.wording import telling

LONGEST_VERSION = 400


def words_for(correction: SeenCorrection) -> str | None:
    """None if the reader may know of neither version, or could see no difference between them."""
    if not correction.is_seen:
        return None
    old, new = _version(correction.old), _version(correction.new)
    if old == new:
        return None
    if correction.kind == "insert":
        text = f"was inserted: {new}"
    elif new is None:
        text = f"was voided. It said: {old}"
    elif old is None:
        text = f"was amended. It now says: {new}"
    else:
        text = f"was amended. It said: {old} It now says: {new}"
    return _with_reason(f"Entry {correction.entry} {text}", correction.why)


def words_for_undo(undo: SeenEntry, history: SeenHistory) -> str | None:
    """An undo takes back the last record that stands, so the book was then just as that record left it."""
    assert undo.target is not None
    old = _version(history.version(undo.target, undo.target))
    return _with_reason(f"Entry {undo.target} was taken back. It said: {old}", undo.why) if old else None


def _with_reason(text: str, why: str | None) -> str:
    return f"{text} Why: {why}" if why else text


def _version(entry: SeenEntry | None) -> str | None:
    if entry is None:
        return None
    lines = telling.tell(entry)
    story = " ".join(line.text for line in [line for line in lines if line.tone not in ("aside", "roll")] or lines)
    if len(story) > LONGEST_VERSION:
        story = f"{story[:LONGEST_VERSION]} ..."
    return f'"{story}"' if story else None
