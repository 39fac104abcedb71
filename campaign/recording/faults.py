"""Collecting a file's faults, without those that only follow from an earlier one."""

from collections.abc import Iterable
from difflib import get_close_matches

from woundbook.campaign.language.lines import first_word
from woundbook.campaign.language.verbs import CORRECTIONS, VERBS
from woundbook.domain.errors import Misread, Refusal, UnknownName
from woundbook.domain.names import words_of
from woundbook.domain.remedies import Remedy

MOST = 100
_OPEN_OR_CLOSE = ("fight", "end", "hit", "miss")
_TOUCH_EVERYONE = ("end", "wait", "day", "rest", "rule", "rules", *CORRECTIONS)


class BadLines(Refusal):
    """Lines were refused, and nothing was recorded. `faults` holds each line number with its cause."""

    def __init__(self, message: str, faults: list[tuple[int, str]], remedies: Iterable[Remedy] = ()) -> None:
        super().__init__(message, remedies=remedies)
        self.faults = faults


class Faults:
    def __init__(self, label: str | None) -> None:
        self.label = label
        self.found: list[tuple[int, str]] = []
        self._remedies: list[Remedy] = []
        self._verbs: set[str] = set()
        self._named: set[str] = set()
        self._introduced: set[str] = set()

    @property
    def too_many(self) -> bool:
        return len(self.found) >= MOST

    def where(self, place: int) -> str:
        return f"{self.label}:{place}: " if self.label else ""

    def add(self, place: int, text: str, fault: Refusal | None) -> None:
        """Note a line that was not recorded. Whatever it might have changed is in doubt from here on."""
        if fault and not self._follows(fault):
            self.found.append((place, str(fault)))
            self._remedies += fault.remedies
        verb, rest = first_word(text)
        words = set(words_of(rest.replace('"', " ").replace("“", " ").replace("”", " ")))
        if verb not in (*VERBS, *CORRECTIONS, "rules"):
            verb = next(iter(get_close_matches(verb, [*VERBS, *CORRECTIONS], n=1)), "")
        if isinstance(fault, UnknownName):
            words |= {word for name in fault.candidates for word in words_of(name)}
        self._verbs.add(verb)
        self._named |= words
        if verb in ("add", "set", "amend", "insert"):
            self._introduced |= words

    def _follows(self, fault: Refusal) -> bool:
        if isinstance(fault, Misread) or not self.found or fault.about is None:
            return False
        lead = next(iter(words_of(fault.about)), "")
        if isinstance(fault, UnknownName):
            return lead in self._introduced
        if fault.about == "fight":
            return not self._verbs.isdisjoint((*_OPEN_OR_CLOSE, *CORRECTIONS))
        if fault.about == "points":
            return not self._verbs.isdisjoint(("hit", "rule", *CORRECTIONS))
        if fault.about == "party" and "add" in self._verbs:
            return True
        return lead in self._named or "party" in self._named or not self._verbs.isdisjoint(_TOUCH_EVERYONE)

    def raise_any(self) -> None:
        if not self.found:
            return
        found = sorted(self.found)[:MOST]
        lines = [self.where(place) + cause for place, cause in found]
        if self.label:
            stopped = f"Stopped after {MOST} faults. " * self.too_many
            which = "that line" if len(found) == 1 else "those lines"
            lines.append(f"{stopped}Nothing was recorded. Mend {which}, and try again.")
        raise BadLines("\n".join(lines), found, self._remedies)
