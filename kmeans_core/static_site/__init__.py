"""The classroom with no server. `build.py` writes it; `tab.py` runs in the browser's worker."""
