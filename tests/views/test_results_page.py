from pathlib import Path
from unittest.mock import Mock

from streamlit.testing.v1 import AppTest

from kmeans_core.views import result_charts
from pages.shared import results_export, results_overview, state

PAGE = Path(__file__).parents[2] / "pages" / "results.py"


def watch(monkeypatch, module, *names):
    spies = [Mock(wraps=getattr(module, name)) for name in names]
    for name, spy in zip(names, spies, strict=True):
        monkeypatch.setattr(module, name, spy)
    return spies


def test_coming_back_recomputes_nothing_and_no_file_is_built_unasked(monkeypatch):
    once = [
        *watch(monkeypatch, state, "analyse_prepared"),
        *watch(monkeypatch, results_overview, "profiles_of"),
        *watch(monkeypatch, result_charts, "scatter"),
    ]
    never = watch(monkeypatch, results_export, "labelled_rows", "report_html", "model_json")
    app = AppTest.from_file(PAGE, default_timeout=30)
    for view in "Clusters", "Export", "Profiles", "Clusters":
        app.session_state["results_view"] = view
        assert not app.run().exception
        assert bool(app.code) == (view == "Export")
    assert [spy.call_count for spy in once + never] == [1, 1, 1, 0, 0, 0]
