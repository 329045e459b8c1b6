"""Read Weka's ARFF: a list of attributes, then the rows."""

import re

import pyarrow as pa

from kmeans_core import limits
from kmeans_core.tables.options import Findings
from kmeans_core.tables.reading.grid import TEXT, check_size

_WORD = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^\s,{}]+"""


def read_arff(text: str, found: Findings) -> tuple[pa.Table, list[str]]:
    """Return the cells as text, and the attributes that are declared to be categories."""
    head, body = [*re.split(r"(?im)^\s*@data\b.*", text, maxsplit=1), ""][:2]
    attributes = re.findall(rf"(?im)^\s*@attribute\s+({_WORD})\s*(.*)", head)
    names = [_unquoted(name) for name, _ in attributes]
    lines = [line for line in map(str.strip, body.splitlines()) if line and line[0] != "%"]
    check_size(len(lines), len(names))
    found.expect(len(lines), len(names), limits.BYTES_A_PYTHON_CELL * len(lines) * len(names))
    # A sparse row lists only the cells that are not 0, or a category's first value.
    usual = [_words(kind)[0] if re.match(r"\{\s*[^\s,{}]", kind) else "0" for _, kind in attributes]
    rows = [_sparse(line, usual) if line[0] == "{" else _words(line) for line in lines]
    for number, row in enumerate(rows, start=1):
        if len(row) != len(names):
            raise ValueError(f"Row {number} has {len(row)} cells for {len(names)} attributes.")
    columns = [pa.array([row[at] for row in rows], TEXT) for at in range(len(names))]
    nominal = [name for name, (_, kind) in zip(names, attributes, strict=True) if kind[:1] == "{"]
    return pa.table(columns, names=names), nominal


def _sparse(line: str, usual: list[str]) -> list[str]:
    words = _words(line)
    given = dict(zip(words[::2], words[1::2], strict=False))
    return [given.get(str(at), value) for at, value in enumerate(usual)]


def _words(line: str) -> list[str]:
    return [_unquoted(word) for word in re.findall(f"%.*|({_WORD})", line) if word]


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word
