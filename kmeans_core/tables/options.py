"""What a user can say about how to read a file, and what the reader settled on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """Overrides. Whatever is None is worked out from the file."""

    sheet: str | None = None
    header_row: int | None = None  # counts from 1; 0 means that there is no header
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Reading:
    """How a file was read."""

    kind: str
