"""The shell of every page that is saved as one file: it can fetch nothing and send nothing."""

import html
import json

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font-family: Helvetica, Arial, sans-serif; }}
{styles}
</style>
{body}
</html>
"""


def offline_page(title: str, styles: str, body: str) -> str:
    return _PAGE.format(title=html.escape(title), styles=styles, body=body)


def script_json(value: object) -> str:
    """With no "<" in it, no user's text can close the script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
