from pathlib import Path
from unittest.mock import Mock

from streamlit.testing.v1 import AppTest

from pages.results import downloads, export, overview
from pages.shared import session, work

PAGE = Path(__file__).parents[1] / "pages" / "results" / "page.py"


def watch(monkeypatch, module, *names):
    spies = [Mock(wraps=getattr(module, name)) for name in names]
    for name, spy in zip(names, spies, strict=True):
        monkeypatch.setattr(module, name, spy)
    return spies


def test_coming_back_recomputes_nothing_and_no_file_is_built_unasked(monkeypatch):
    once = [
        *watch(monkeypatch, work, "runs_of"),
        *watch(monkeypatch, overview, "profiles_of"),
        *watch(monkeypatch, overview, "scatter"),
    ]
    never = watch(monkeypatch, export, "report_html", "model_json")
    never += watch(monkeypatch, downloads, "labelled_rows")
    app = AppTest.from_file(PAGE, default_timeout=30)
    visit = session.STORE.get(app.run().session_state["secret"])
    for view in "Clusters", "Export", "Profiles", "Clusters":
        visit.tabs["results"] = view
        assert not app.run().exception
        assert bool(app.code) == (view == "Export")
    assert [spy.call_count for spy in once + never] == [1, 1, 1, 0, 0, 0]
