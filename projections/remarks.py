"""The sentence for each remark that a ruling, or the players' filter, can make."""

from woundbook.projections.lines import Tone

REMARKS: dict[str, tuple[str, Tone]] = {
    "about to die": ("Stopped: {who} dies in one minute.", "grave"),
    "already infected": ("{who} is infected already.", "plain"),
    "already resting": ("{who} is resting already.", "aside"),
    "away": ("Check: {who} is marked as away. `set {who} not away` brings them back.", "bad"),
    "bare ac": (
        "Check: {who} has AC {detail} but no armour, so sharp blows will wound. "
        "If that is wrong, `equip` them or `set` them natural.",
        "bad",
    ),
    "began to bleed": ("Stopped: {who} has started to bleed.", "grave"),
    "bought": ("{By} presses the blow against {who}: {detail}.", "plain"),
    "description": ('The wound table says: "{detail}". This row has no effect of its own.', "plain"),
    "dying blow": ("{By} died in this fight, so this is a simultaneous blow.", "aside"),
    "earlier deadline": ("{who} was bleeding already, and the earlier deadline stands.", "grave"),
    "foe added": ("{who} appears.", "plain"),
    "foe healed": ("{who} is healed.", "plain"),
    "foe revived": ("{who} lives again.", "plain"),
    "gap not found": (
        "The {detail} stops the wound. It is gashed there already: a `gap` hit would go through.",
        "plain",
    ),
    "grievous": ("Grievous: {who} gets no Save vs. Death.", "roll"),
    "like an injury": ('Check: recorded as a condition of its own. Did you mean "{detail}"?', "bad"),
    "location": ("The wound is aimed at the {detail}.", "roll"),
    "moved to torso": ("{who} has lost the {detail}, so the wound goes to the torso.", "aside"),
    "needs no head": ("{who} needs no head, and lives.", "plain"),
    "no injury": ("{who} shakes it off: no injury ({detail}).", "plain"),
    "no points": ("The blow earns no Severity points.", "aside"),
    "no wound": ("No wound to {who}'s {detail}.", "plain"),
    "not resting": ("{who} was not resting.", "aside"),
    "nothing to cure": ("Check: {who} had nothing to cure ({detail}), so nothing changed.", "bad"),
    "nothing to repair": ("{who}'s armour needed no repair.", "plain"),
    "nothing to sunder": ("Nothing is left to sunder at {who}'s {detail}.", "plain"),
    "own target": ("Check: {who} is both attacker and target.", "bad"),
    "past the threshold": ("Check: {who} is past the new threshold, and dies at the next damage.", "bad"),
    "rest skipped": ("{who} is dead, so the rest of the spend is skipped.", "aside"),
    "severe": ("It is a severe blow.", "plain"),
    "shifted": ("Deep Wound moves the result from {detail}.", "roll"),
    "sterilised": ("The leech sterilises {who}'s bandage first.", "plain"),
    "still bleeding": ("Check: {who} is still bleeding. `cure {who} of bleeding` ends it.", "bad"),
    "took part": ("Check: {who} fought, so took part after all.", "bad"),
    "torso assumed": ("No location given: torso assumed.", "aside"),
    "turned": ("The {detail} turns the blow: no wound.", "plain"),
}
