import io
import random

import numpy as np
import pytest

from kmeans_core import limits, read_table
from kmeans_core.player.actions import Action, read_actions, unanswered, viewing_after
from kmeans_core.player.brush import brushed, why_no_brush
from kmeans_core.player.film import film_of
from kmeans_core.tables.prepare import Preparation, prepare
from tests.player.films import sample_film, shown

KINDS = ["place", "start", "inspect", "draw", "erase", "clear"]


def stroke(kind, *places, radius=0):
    return Action(kind, np.array(places, dtype=float).reshape(-1, 2), radius=radius)


def test_only_new_actions_are_taken():
    sent = [{"serial": 1}, {"serial": 5}, {"serial": "6"}, None]
    assert unanswered(sent, 1) == [{"serial": 5}]
    assert unanswered("text", 0) == []


@pytest.mark.parametrize(
    "sent",
    [
        [{"kind": "unheard of"}],
        [{"kind": "place", "places": []}],
        [{"kind": "place", "places": [[0, 0]] * 3}],
        [{"kind": "place", "places": [[0, float("nan")]]}],
        [{"kind": "draw", "places": [[0, 0]] * (limits.MAX_STROKE_POINTS + 1)}],
        [{"kind": "erase", "places": [[0, 0]], "radius": 10**400}],
        [{"kind": "start", "start": 10}],
        [{"kind": "inspect", "point": -1}],
        [{"kind": "clear"}] * (limits.MAX_ACTIONS + 1),
    ],
)
def test_edits_past_a_limit_are_refused(sent):
    with pytest.raises(ValueError, match=r"\.$"):
        read_actions(sent, sample_film("six"), KINDS)


def test_an_edit_that_no_longer_applies_does_nothing():
    assert read_actions([{"kind": "restore"}], sample_film("six"), KINDS) == []


def test_any_edit_gives_a_film_or_a_clear_error():
    film, luck, films = sample_film("six"), random.Random(0), 0
    values = [None, True, 0, 1, -1, 2.5, 1e140, -1e308, float("inf"), "1", [], {}, [[1]], 10**30]
    for _ in range(600):
        places = [[luck.choice([*values, 1, 2, 3, 4] + [0.5] * 30) for _ in "xy"] for _ in "ab"]
        sent = {"kind": luck.choice([*KINDS, [], "place"]), "places": places}
        sent |= {
            name: luck.choice(values)
            for name in luck.sample(["start", "point", "radius", "places"], luck.randint(0, 1))
        }
        try:
            (action,) = read_actions([sent], film, KINDS)
        except ValueError as error:
            assert str(error).endswith(".")
            continue
        if action.kind in ("place", "start"):
            assert film_of(film.analysis, viewing_after(action, film)).run.k == 2
            films += 1
    assert films > 30


def test_on_a_projection_centroids_that_were_not_dragged_stay_put():
    film = sample_film("wine")
    places = shown(film)["steps"][-1]["places"]
    places[0] = [0, 0]
    (action,) = read_actions([{"kind": "place", "places": places}], film, KINDS)
    placed = np.array(viewing_after(action, film).placed)
    assert np.allclose(placed[1:], film.run.centroids[1:], atol=0.01)
    assert np.allclose(film.scene.plane.place(placed[:1]), 0)


def test_the_brush_keeps_the_users_other_cells_and_units():
    content = b"id,a,b\n007,0,0\n008,,5\n009,10,100\n010,20,200\n"
    table = read_table(io.BytesIO(content), name="own.csv")
    prepared = prepare(table, Preparation(("b", "a"), "minmax"))
    strokes = [stroke("draw", (0.25, 1), (0.5, 0.55)), stroke("erase", (0.5, 0.5), radius=0.1)]
    edited = brushed(table, prepared, strokes)
    assert edited.name == "own.csv (edited)"
    assert edited.as_written()["id"].tolist()[:3] == ["007", "008", "010"]
    assert edited.frame[["a", "b"]].iloc[3:].to_numpy().tolist() == [[20, 50]]
    assert len(table.frame) == 4


def test_the_brush_has_limits():
    analysis = sample_film("six").analysis
    table, prepared = analysis.table, analysis.prepared
    assert len(brushed(table, prepared, [stroke("clear"), stroke("draw", (1, 1))]).frame) == 1
    assert brushed(table, prepared, [stroke("erase", (50, 50), radius=1)]) is table
    with pytest.raises(ValueError, match="no points"):
        brushed(table, prepared, [stroke("erase", (1, 1), radius=99)])
    with pytest.raises(ValueError, match="at most 10,000"):
        brushed(table, prepared, [stroke("draw", *[(1, 1)] * 2500)] * 4)
    iris = sample_film("iris").analysis
    assert "two clustered columns" in why_no_brush(iris.table, iris.prepared)
