"""Write an output so that a full disk or Ctrl-C never costs the file that was there."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once all is on the disk."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which cannot be replaced
            with path.open("wb") as file:
                yield file
        else:
            yield from _by_way_of_a_draft(path.resolve())
    except OSError as error:
        raise ValueError(f"Cannot write “{path}”: {error.strerror or error}.") from None


def _by_way_of_a_draft(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".kmeans-lab-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a read-only file stays protected
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
