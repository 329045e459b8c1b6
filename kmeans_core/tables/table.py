"""A table ready for analysis: typed columns, and a record of how they were read."""

import datetime
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TYPE_CHECKING

import pandas as pd

from kmeans_core.tables.options import Format, Question, Reading, ReadOptions
from kmeans_core.tables.phrases import duration_text, quoted
from kmeans_core.tables.roles import reasons_to_leave_out
from kmeans_core.tables.text_type import STR, with_text_typed

if TYPE_CHECKING:
    from kmeans_core.tables.reshaping import Reshaping


@dataclass(frozen=True, eq=False)
class Table:
    """The rows of a file or sample. In `frame`, numbers are numbers and a missing cell is NaN."""

    name: str
    frame: pd.DataFrame = field(repr=False)
    features: list[str]  # the columns to cluster by default
    notes: list[str]  # everything that was assumed or dropped
    left_out: dict[str, str]  # every other column, and why it is not clustered by default
    digest: str  # of all content and the read options: the key for caches
    options: ReadOptions = field(default_factory=ReadOptions)  # the user's overrides
    reading: Reading | None = None  # what was settled on; None unless read from a file
    formats: dict[str, Format] = field(default_factory=dict)  # of the columns of a file
    questions: list[Question] = field(default_factory=list)
    size: int = 0  # about the bytes that a file's table takes
    written: Callable[[], pd.DataFrame] | None = field(default=None, repr=False)
    source: "Table | None" = field(default=None, repr=False)  # as it was before `reshaping`
    reshaping: "Reshaping | None" = None
    is_drawn: bool = False  # edited with the brush, so that no file holds it but its download

    def format_of(self, name: str) -> Format:
        return self.formats.get(name, Format())

    def as_written(self) -> pd.DataFrame:
        """Return the same rows and columns with the user's own cells, such as "00123"."""
        return self.written() if self.written else self.frame.copy(deep=False)


def check_names(table: Table, names: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in table.frame]:
        columns = list(table.frame.columns)
        close = get_close_matches(unknown[0], columns)
        hint = f"The closest is {quoted(close[:1])}" if close else f"It has {quoted(columns)}"
        raise ValueError(f"The table has no column called {quoted(unknown)}. {hint}.")


def as_texts(written: pd.Series) -> pd.Series:
    """A column of `as_written` as text. A workbook's duration reads 36:00:00."""
    if written.dtype == object:
        return written.map(_as_text, na_action="ignore").astype(STR)
    return written if pd.api.types.is_string_dtype(written) else written.astype(STR)


def _as_text(cell: object) -> str:
    return duration_text(cell) if isinstance(cell, datetime.timedelta) else str(cell)


def table_from_frame(frame: pd.DataFrame, name: str) -> Table:
    """Wrap a DataFrame whose columns already have the right types."""
    frame = with_text_typed(frame.reset_index(drop=True).rename(columns=str))
    digest = hashlib.sha256(repr(list(frame.columns)).encode())
    digest.update(pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes())
    left_out = reasons_to_leave_out(frame)
    features = [column for column in frame.columns if column not in left_out]
    return Table(name, frame, features, [], left_out, digest.hexdigest())
