"""How names are compared."""

import re
import unicodedata
from functools import lru_cache

from woundbook.domain import limits
from woundbook.domain.dice import DASHES
from woundbook.domain.errors import Misread

_SPELLINGS = {"armor": "armour", "crit": "critical", "paralyzed": "paralysed", "sterilize": "sterilise"}
_PLAIN = (
    dict.fromkeys(range(0x300, 0x370), "")  # Latin, Greek and Cyrillic accents; other scripts' marks are letters
    | str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
    | DASHES
)


@lru_cache(maxsize=1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents, hyphens, commas, full stops or `#`."""
    plain = unicodedata.normalize("NFKD", name.replace("´", "'")).casefold().translate(_PLAIN)
    return tuple(re.findall(r"[^\s#,.-]+", plain))


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """What two spellings of one name share. Numbers stay apart, so that Orc 2-5 is never Orc 25."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words_of(name)))


def number_in(name: str, pack: str) -> int | None:
    """3 for Orc 3 in the pack Orc; None for anyone outside the pack."""
    key, base = key_of(name), key_of(f"{pack} 1")[:-1]
    return int(key[len(base) :]) if key.startswith(base) and key[len(base) :].isdecimal() else None


def check_name(name: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Misread(f'"{name[:30]}..." is over the limit of {limits.NAME_LENGTH} letters for a name. Shorten it.')
    if not any(letter.isalnum() for letter in name):
        raise Misread(f'"{name}" cannot be a name: it needs a letter or a digit.')
    if key_of(name) == "party":
        raise Misread('"party" already means the whole party. Choose another name.')
    return name


@lru_cache(maxsize=1 << 12)
def term(text: str) -> str:
    """The one spelling of a weapon, place, injury or other word of the game."""
    plain = unicodedata.normalize("NFC", text).casefold().translate(DASHES).replace("’", "'")
    return " ".join(_SPELLINGS.get(word, word) for word in re.findall(r"[^\s_-]+", plain))
