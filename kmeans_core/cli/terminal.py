"""The command line's output: results on standard output, all else on standard error."""

import re
import sys

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey these
PROGRESS_WIDTH = 60


def say(*lines: str) -> None:
    _overwrite("")
    for line in lines:
        print(_printable(line, sys.stdout.encoding))


def note(*lines: str) -> None:
    _overwrite("")
    for line in lines:
        print(_printable(line, sys.stderr.encoding), file=sys.stderr)


def progress(share_done: float, what: str) -> None:
    _overwrite(f"{what}: {share_done:.0%}")


def _overwrite(status: str) -> None:
    if sys.stderr.isatty():
        print(status[:PROGRESS_WIDTH].ljust(PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)


def _printable(line: str, encoding: str | None) -> str:
    encoding = encoding or "utf-8"  # a stream in memory has none
    return CONTROL_CHARACTERS.sub(" ", line).encode(encoding, "replace").decode(encoding)
