"""The first view of Results: the scatter, beside each cluster's name, size and description."""

from pathlib import Path

import streamlit as st

from kmeans_core import limits
from kmeans_core.analysis import Analysis
from kmeans_core.analysis.profiles import Profile, profiles_of
from kmeans_core.analysis.rows import outlier_notes
from kmeans_core.analysis.run import gap_notes
from kmeans_core.analysis.wording import describe
from kmeans_core.charts import result_charts, result_tables
from kmeans_core.charts.text import markdown_text
from pages.shared import state, ui

STYLE = Path(__file__).with_suffix(".css")
HEIGHT = 575  # Streamlit wants pixels; the style sheet then fits both panels to the window


def show(_: Analysis) -> None:
    st.html(STYLE)
    _panels()


# A name is sent when its field is left, which may be by a click on the download button. A whole
# rerun would replace that button under the click; a fragment leaves it alone.
@st.fragment
def _panels() -> None:
    analysis = state.analysis()
    latest_names(analysis)
    if refusal := st.session_state.pop("name_refusal", None):
        st.toast(markdown_text(refusal), icon=":material/error:")
    picture, clusters = st.columns([3, 2], gap="medium")
    with picture, st.container(height=HEIGHT, border=False, gap="xsmall", key="results_picture"):
        _scatter(analysis)
    with clusters, st.container(height=HEIGHT, border=False, key="results_cards"):
        outliers = state.remember("outliers", named_key(analysis), lambda: outlier_notes(analysis))
        for note in outliers:
            st.warning(markdown_text(note))
        if not analysis.result.converged:
            st.warning("The run stopped before it converged. Raise maxiter, or turn on refinement.")
        no_gap = state.remember("gaps noted", state.analysis_key(), lambda: gap_notes(analysis))
        for note in filter(None, [*no_gap, " ".join(analysis.prepared.notes)]):
            st.caption(f":material/info: {markdown_text(note)}")
        for cluster in range(analysis.result.k):
            with st.container(gap="xxsmall"):
                _card(analysis, cluster)


def profiles(analysis: Analysis) -> list[Profile]:
    return state.remember("profiles", state.analysis_key(), lambda: profiles_of(analysis))


def latest_names(analysis: Analysis) -> list[str]:
    """One list that is kept up to date, for a download, which cannot see the session."""
    names: list[str] = state.remember("latest names", state.analysis_key(), list)
    names[:] = analysis.names
    return names


def named_key(analysis: Analysis) -> tuple[object, ...]:
    """A cache key for whatever shows the clusters' names."""
    return state.analysis_key(), analysis.names


def _scatter(analysis: Analysis) -> None:
    place = st.container(height="stretch")
    footer = st.container(horizontal=True, vertical_alignment="center")
    caption = footer.empty()
    with footer:
        columns = _chosen_columns(analysis.prepared.columns)
    figure, note = state.remember(
        "scatter",
        (named_key(analysis), columns),
        lambda: result_charts.scatter(analysis, columns, name_rows=True),
    )
    with place:
        ui.chart(figure, "results_scatter", height="stretch")
    caption.caption(note)


def _chosen_columns(names: list[str]) -> tuple[str, str] | None:
    if len(names) <= 2:
        return None
    with st.popover("Axes", type="tertiary"):
        chosen = st.multiselect(
            "Pick two columns, or none for principal components",
            names,
            max_selections=2,
            key=f"results_axes_{hash(tuple(names))}",
            persist_state="session",
            width=340,
        )
    return (chosen[0], chosen[1]) if len(chosen) == 2 else None


def _card(analysis: Analysis, cluster: int) -> None:
    key = f"cluster_name_{cluster}"
    st.session_state[key] = analysis.names[cluster]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(result_charts.swatch(cluster), width="content")
        st.text_input(
            f"Name of cluster {cluster + 1}",
            key=key,
            max_chars=limits.MAX_NAME_LENGTH,
            on_change=_rename,
            args=(analysis.names,),
            label_visibility="collapsed",
            icon=":material/edit:",
        )
        st.text(result_tables.size_of(analysis, cluster), width=140, text_alignment="right")
    st.text(describe(profiles(analysis), cluster))


def _rename(names: tuple[str, ...]) -> None:
    typed = [st.session_state.get(f"cluster_name_{i}", name) for i, name in enumerate(names)]
    try:
        state.set_names(typed)
    except ValueError as error:
        st.session_state["name_refusal"] = str(error)
