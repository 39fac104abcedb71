"""Finding the campaign, and reading and writing the files that people name."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from woundbook.campaign.storage.file import SUFFIX, FileProblem, explained
from woundbook.domain import limits
from woundbook.domain.errors import Misread

Name = str | os.PathLike[str]
_SQLITE = b"SQLite format 3\0"


def with_suffix(name: Name) -> Path:
    text = os.fspath(name)
    if not text.strip() or text.endswith(("/", os.sep)):
        raise Misread("Give the campaign a name, as in: woundbook init marches")
    return Path(text if text.endswith(SUFFIX) else text + SUFFIX)


def campaigns_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith("._"))


def locate(name: Name | None) -> Path:
    """The file named, with or without its suffix; else WOUNDBOOK_CAMPAIGN; else the only one in this folder."""
    if name := name or os.environ.get("WOUNDBOOK_CAMPAIGN"):
        with explained(path := Path(name)):
            return path if path.is_file() or not with_suffix(path).is_file() else with_suffix(path)
    found = campaigns_in(Path())
    if not found:
        raise FileProblem(
            "There is no campaign here. Make one with `woundbook init NAME`, or name one with --campaign."
        )
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise FileProblem(f"There are several campaigns here: {names}. Name one with --campaign or WOUNDBOOK_CAMPAIGN.")
    return found[0]


def read_text(name: Name, encoding: str | None) -> str:
    with explained(path := Path(name)), path.open("rb") as stream:
        return read_stream(stream, str(path), encoding)


def read_stream(stream: BinaryIO, label: str, encoding: str | None) -> str:
    raw = stream.read(limits.FILE_BYTES + 1)
    if len(raw) > limits.FILE_BYTES:
        raise Misread(f"{label} is over the limit of {limits.FILE_BYTES // 10**6} MB. Split it up.")
    advice = "Save it as plain UTF-8 text, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
    try:
        text = raw.decode(encoding or "utf-8-sig")
    except LookupError:
        raise Misread(f'"{encoding}" is not a text encoding. Try --encoding cp1252 or --encoding utf-16.') from None
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Misread(f"{label}:{line}: This is not {encoding or 'UTF-8'} text. {advice}") from None
    if "\0" in text:
        raise Misread(f"{label} holds zero bytes, so it is not {encoding or 'UTF-8'} text. {advice}")
    return text


def write(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a report or an export, but never over a campaign."""
    with explained(path):
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(_SQLITE)) == _SQLITE:
                    raise FileProblem(f"{path} is a campaign or a database, and was left as it is. Name another file.")
        with path.open("wb") as new:
            new.writelines(chunks)


def storable_name(file_name: str) -> str:
    """A file's name as it can be stored: the same on every system, and valid text."""
    return unicodedata.normalize("NFC", file_name.encode(errors="replace").decode())
