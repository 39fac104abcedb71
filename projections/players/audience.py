"""Who is reading. For players, secrets are taken out here, before anything is worded or drawn."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from woundbook.domain import events as e
from woundbook.domain.names import key_of, words_of
from woundbook.domain.state import Character, State

SOMEONE = "someone"
_SECRET_REMARKS = (
    "bare ac", "ascending ac", "odd con", "odd move", "count in name", "side in name",
    "about to die", "earlier deadline", "past the threshold", "no points",
)  # fmt: skip
_ATTACKERS_ROLLS = ("attack", "damage", "critical", "called", "extra", "location", "wound", "shift")
_HEALTH = ((1, "unhurt"), (0.75, "scratched"), (0.5, "hurt"), (0.25, "badly hurt"))


class Member(NamedTuple):
    """Anyone who has ever been on the roster, as they were last seen."""

    id: str
    name: str
    first_name: str
    hidden: bool
    side: str


class Audience:
    """The referee, who sees everything."""

    players = False

    def sees(self, character: Character) -> bool:
        return True

    def counts(self, character: Character | None) -> bool:
        """Whether the character's numbers may be shown."""
        return True

    def words(self, text: str) -> str:
        return text

    def event(self, event: e.Event, who: Character | None, actor: Character | None) -> e.Event | None:
        """An event as it may be shown. `actor` is whoever does the deed that it is part of."""
        return event

    def roster(self, state: State) -> State:
        return state

    def health(self, character: Character) -> str:
        hp, most = character.hp, character.max_hp
        if self.counts(character):
            return f"{hp}/{most} hp" if most else f"{character.damage} damage taken" if character.damage else "unhurt"
        if character.death:
            return "dead"
        if hp is None or most is None:
            return "hurt" if character.damage else "unhurt"
        if hp <= 0:
            return "down"
        return next((words for share, words in _HEALTH if hp >= share * most), "barely standing")


class Players(Audience):
    """Anyone who is hidden or a foe, at the point being read or now, is so at every other point too."""

    players = True

    def __init__(self, members: Iterable[Member], state: State, public_notes: set[str] | None = None) -> None:
        """For reading a book as it once was, `public_notes` holds the words of the notes that are public now."""
        standing = list(members)
        present = (Member(c.id, c.name, c.first_name, c.has("hidden"), c.sheet.side) for c in state.roster())
        everyone = [*standing, *present]
        self._standing, self._public_notes = {member.id for member in standing}, public_notes
        self._hidden = {member.id for member in everyone if member.hidden}
        self._foes = {member.id for member in everyone if member.side == "foe"}
        secret = {name for m in everyone if m.id in self._hidden for name in (m.name, m.first_name)}
        known = {member.name for member in standing if member.id not in self._hidden} if secret else set()
        public = {key for name in known for key in _whole_ways(name) | _short_ways(name)}
        self._names = {key for name in secret for key in _whole_ways(name)} - public
        self._short_names = {key for name in secret for key in _short_ways(name)} - public
        self._longest = max((len(re.findall(r"\w+", name)) for name in secret), default=0)

    def sees(self, character: Character) -> bool:
        """Someone whose `add` was taken back may have been hidden, or have come back hidden."""
        if character.id in self._standing:
            return character.id not in self._hidden
        return not character.has("hidden") and key_of(character.name) not in self._names

    def counts(self, character: Character | None) -> bool:
        return character is None or (character.in_party and character.id not in self._foes and self.sees(character))

    def words(self, text: str) -> str:
        """Free text, with "someone" for each hidden name in it."""
        found = list(re.finditer(r"\w+", text)) if self._longest else []
        pieces, done = list[str](), 0
        for index, first in enumerate(found):
            for last in reversed(found[index : index + self._longest]) if first.start() >= done else ():
                key, following = key_of(text[first.start() : last.end()]), text[last.end() : last.end() + 2]
                stands_alone = not first[0].islower() and not (following[:1] == " " and following[1:].isupper())
                if key in self._names or (key in self._short_names and stands_alone):
                    pieces += [text[done : first.start()], SOMEONE]
                    done = last.end()
                    break
        return "".join(pieces) + text[done:]

    def roster(self, state: State) -> State:
        living, dead = ({who: c for who, c in group.items() if self.sees(c)} for group in (state.living, state.dead))
        points = state.points
        known = points and points.target in living and self.counts(state.find(points.attacker or ""))
        return replace(state, living=living, dead=dead, points=points if known else None)

    def event(self, event: e.Event, who: Character | None, actor: Character | None) -> e.Event | None:
        if who and not self.sees(who):
            return None
        shown = self._without_numbers(event, self.counts(who), self.counts(actor))
        if shown is None:
            return None
        free = ("text", "title", "source", "detail", "piece", "against", *["name"] * shown.type.startswith("injur"))
        update: dict[str, object] = {k: self.words(text) for k in free if (text := getattr(shown, k, None))}
        if getattr(shown, "by", None) and actor and not self.sees(actor):
            update["by"] = SOMEONE
        return shown.model_copy(update=update) if update else shown

    def _without_numbers(self, event: e.Event, ours: bool, by_ours: bool) -> e.Event | None:
        match event:
            case e.Noted(secret=True) | e.Rolled(name="hours") | e.PointsLapsed():
                return None
            case e.Noted() if self._public_notes is not None and event.text not in self._public_notes:
                return None
            case e.Remarked() if event.code in _SECRET_REMARKS:
                return None
            case e.TimerSet():
                return e.Remarked(who=event.who, code="will die", rule=event.rule)
            case e.Rolled():
                return _roll(event, ours, by_ours)
            case e.SheetChanged() | e.HitPointsSet() if not ours:
                return None
            case e.CharacterAdded() | e.Healed() | e.Revived() if not ours:
                return e.Remarked(who=event.who, code=f"foe {event.type}", rule=event.rule)
            case e.PieceWorn() if not ours:
                return event.model_copy(update={"ac": None})
            case e.Treated() if not by_ours:
                return event.model_copy(update={"leech": None})
            case e.PointsEarned() if not by_ours:
                return e.Remarked(who=event.who, code="severe", rule=event.rule)
            case e.PointsSpent() if not (ours and by_ours):
                bought = ", ".join(name for name, _ in event.bill)
                return e.Remarked(who=event.who, by=event.by, code="bought", detail=bought, because=event.because)
        return event


def _roll(roll: e.Rolled, ours: bool, by_ours: bool) -> e.Rolled | None:
    """A foe's own rolls go. Others lose the numbers that a foe's sheet set."""
    if not ours and roll.name not in _ATTACKERS_ROLLS:
        return None
    secret = ["draw"]
    if roll.name == "attack" and not (ours and by_ours):
        secret += ["target", "against", "modifiers"]
    if not by_ours:
        secret += ["success", *["modifiers"] * (roll.name in ("bandage", "sterilise"))]
    return roll.model_copy(update=dict.fromkeys(secret))


def _whole_ways(name: str) -> set[str]:
    """The name, and its pack's, in the singular and the plural."""
    pack = key_of(" ".join(word for word in words_of(name) if not word.isdecimal()))
    return {key_of(name), *((pack, f"{pack}s", f"{pack}es", re.sub(r"fe?$", "ves", pack)) if pack else ())}


def _short_ways(name: str) -> set[str]:
    """Its leading words, or its surname. These count only as a name of their own: not in "Black Gate"."""
    words = words_of(name)
    runs = [words[:n] for n in range(1, len(words))]
    runs += [words[n:] for n in range(1, len(words)) if "of" not in words[: n + 1] and not words[n].isdecimal()]
    return {key for run in runs if (key := key_of(" ".join(run))) not in ("", "a", "an", "the")}
