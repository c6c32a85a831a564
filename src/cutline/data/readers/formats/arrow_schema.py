"""The time zones in the Arrow schema that pandas, Polars and Arrow keep in a Parquet file.

Parquet itself has only UTC, DuckDB ignores this schema, and a default install lacks pyarrow. The
numbers below are the slots of fields in Arrow's Message.fbs and Schema.fbs.
"""

import base64
import struct

_MESSAGE_HEADER, _SCHEMA_FIELDS, _FIELD_NAME, _FIELD_KIND, _FIELD_TYPE, _ZONE = 2, 1, 0, 2, 3, 1
_TIMESTAMP = 10


def column_zones(encoded: bytes) -> dict[str, str]:
    """The zone of each column that has one, by name."""
    data = base64.b64decode(encoded)

    def number(form: str, at: int) -> int:
        return int(struct.unpack_from(f"<{form}", data, at)[0])

    def follow(at: int) -> int:
        return at + number("I", at)

    def slot(table: int, index: int) -> int:
        """Where a table's field is, or 0 if it is absent."""
        layout, entry = table - number("i", table), 4 + 2 * index
        offset = number("H", layout + entry) if entry < number("H", layout) else 0
        return offset and table + offset

    def text(at: int) -> str:
        start = follow(at)
        return data[start + 4 : start + 4 + number("I", start)].decode()

    message = follow(8 if data.startswith(b"\xff" * 4) else 4)
    fields = follow(slot(follow(slot(message, _MESSAGE_HEADER)), _SCHEMA_FIELDS))
    zones = {}
    for index in range(number("I", fields)):
        field = follow(fields + 4 + 4 * index)
        is_timestamp = data[slot(field, _FIELD_KIND)] == _TIMESTAMP
        if is_timestamp and (zone := slot(follow(slot(field, _FIELD_TYPE)), _ZONE)):
            zones[text(slot(field, _FIELD_NAME))] = text(zone)
    return zones
