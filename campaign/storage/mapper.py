"""The one way between a record and its stored bytes, for the log and for exports alike."""

from dataclasses import replace
from typing import Any

from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import get_topic

from woundbook.campaign.storage.file import Damaged
from woundbook.campaign.storage.records import STREAM, Record, Sealed, body_in
from woundbook.campaign.storage.upcasting import SHAPES, StoredShape

_FORMAT_LEAD = b'{"format":'


class _RecordTranscoder(JSONTranscoder):
    """Shows `eventsourcing` a record's format as the class version that it upcasts from."""

    def decode(self, data: bytes) -> Any:
        fields = super().decode(data)
        return fields | {"class_version": fields["format"]}


class RecordMapper(Mapper[str]):
    """Topics are the records' kinds, never import paths, and every record is validated as it is read."""

    def __init__(self) -> None:
        super().__init__(_RecordTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        record, stored = domain_event
        return StoredEvent(STREAM, record.number, record.kind, stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return Sealed(self.record_in(stored_event), stored_event.state)

    def record_in(self, stored_event: StoredEvent) -> Record:
        number, topic = stored_event.originator_version, stored_event.topic
        try:
            shape, body = SHAPES[topic], body_in(stored_event.state)
            if _format_of(body) < shape.class_version:
                record = self._upcast(shape, replace(stored_event, state=body))
            else:
                record = shape.model.__pydantic_validator__.validate_json(body)
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged(f"Entry {number} has been altered, and cannot be read.", number) from error
        if record.number != number or record.kind != topic or (topic == "opened") != (number == 0):
            raise Damaged(f"Entry {number} has been altered or moved: it is not what its label says.", number)
        return record

    def _upcast(self, shape: type[StoredShape], stored_event: StoredEvent) -> Record:
        """`eventsourcing` runs each upcaster that is due, and the result is validated like any other record."""
        upcast = super().to_domain_event(replace(stored_event, topic=get_topic(shape)))
        fields = dict(vars(upcast))
        del fields["originator_id"], fields["originator_version"]
        return shape.model.model_validate_json(self.transcoder.encode(fields))


def _format_of(body: bytes) -> int:
    """Every record begins with its format, so that this can be read without parsing the rest."""
    return int(body[len(_FORMAT_LEAD) : body.index(b",")])
