"""Reading a JSON Lines export back, and refusing one that was altered."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent

from woundbook.campaign.storage.file import Damaged, explained, newer_format
from woundbook.campaign.storage.log import PAGE
from woundbook.campaign.storage.mapper import RecordMapper
from woundbook.campaign.storage.records import FORMAT, STREAM, Sealed, body_in, chained, hash_in, short_seal
from woundbook.domain import limits
from woundbook.domain.errors import Misread

_ADVICE = "Nothing was made. Use the file exactly as `woundbook export --format jsonl` wrote it."


def batches_in(path: Path) -> Iterator[list[Sealed]]:
    batch, number, previous, sealed = list[Sealed](), 0, "", False
    for where, line in _lines(path):
        fields = _fields(line)
        if sealed or ("seal" in fields and fields["seal"] != short_seal(number - 1, previous)):
            raise Misread(
                f"{where}: The closing seal does not match the entries: some were removed or added. {_ADVICE}"
            )
        if sealed := "seal" in fields:
            continue
        if line != chained(body_in(line), previous):
            cause = (
                f"Entry {number} has been altered, moved or removed" if number else "This is not an unaltered export"
            )
            raise Misread(f"{where}: {cause}. {_ADVICE}")
        batch.append(_record(fields, line, where, number))
        number, previous = number + 1, hash_in(line)
        if len(batch) == PAGE:
            yield batch
            batch = []
    if not sealed:
        raise Misread(
            f"{path} has no closing seal: it is empty, or was cut short after entry {max(number - 1, 0)}. {_ADVICE}"
        )
    yield batch


def _lines(path: Path) -> Iterator[tuple[str, bytes]]:
    with explained(path), path.open("rb") as stream:
        if not path.is_file() or path.stat().st_size > limits.EXPORT_BYTES:
            raise Misread(f"{path} is not a file within the limit of {limits.EXPORT_BYTES // 10**6} MB. {_ADVICE}")
        for place, line in enumerate(stream, 1):
            if text := line.removeprefix(BOM_UTF8).strip():
                yield f"{path}:{place}", text


def _fields(line: bytes) -> dict[str, Any]:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _record(fields: dict[str, Any], line: bytes, where: str, number: int) -> Sealed:
    try:
        if fields["record"]["format"] > FORMAT:
            raise newer_format(where, fields["record"]["format"])
        record = RecordMapper().record_in(
            StoredEvent(STREAM, fields["record"]["number"], fields["record"]["kind"], line)
        )
    except (KeyError, TypeError, Damaged):
        raise Misread(f"{where}: Entry {number} cannot be read. {_ADVICE}") from None
    if record.number != number:
        raise Misread(f"{where}: Entry {number} is missing. {_ADVICE}")
    return Sealed(record, line)
