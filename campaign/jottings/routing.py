"""Which lines go to the sentence reader although they look verb-first. Importing this loads no lexicon."""

import re

from woundbook.campaign.jottings.outcomes import Context

_FIGHT_IS_OVER = re.compile(
    r"fight(?:['’]s|:| is| was| has)? (?:now |finally )?(?:over|end|ends|ended|done|finished|won)"
    r"(?:[.!]*$|[,;.!] | - )",
    re.IGNORECASE,
)


def is_never_verb_first(text: str, context: Context = Context.PLAIN) -> bool:
    """Whether a tidy line must skip the verb-first reader, which would take `fight over` for a fight's title."""
    if context in (Context.HEADING, Context.ASIDE):
        return True
    return bool(_FIGHT_IS_OVER.match(text))
