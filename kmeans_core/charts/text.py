"""Keep users' text as text, wherever it is shown."""

import html
import re

WORD_JOINER = "\u2060"  # invisible
# Streamlit finds links, icons and arrows after it has undone escapes, so these are broken up.
_STILL_LIVE = re.compile(r"(:(?=\S)|@|www(?=\.)|[-<>~](?=[-=>]))", re.IGNORECASE)
_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")


def chart_text(text: str) -> str:
    """For Plotly, which obeys some HTML tags and fills in %{...}."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def markdown_text(text: str) -> str:
    """For Streamlit's labels, captions and alerts, which are all Markdown."""
    one_line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\1", _STILL_LIVE.sub(rf"\1{WORD_JOINER}", one_line))
