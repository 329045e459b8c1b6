"""The player's HTML, styles and scripts, each joined into one text."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)


@cache
def markup() -> str:
    return _read("player.html")


@cache
def styles() -> str:
    return "\n".join(map(_read, ["player.css", "picture.css", "side.css"]))


@cache
def script(entry: str) -> str:
    """A module and all that it imports, as one: a downloaded file cannot fetch its parts."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = _read(name)
        for imported in _IMPORT.findall(source):
            if imported not in sources:
                include(imported)
        sources[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(sources.values())


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
