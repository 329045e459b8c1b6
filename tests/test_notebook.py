"""What `show` hands to a notebook."""

import html
import json
import re

import numpy as np
import pandas as pd
import pytest

from kmeans_core import kmeans, lloyd, sweep_k
from kmeans_core.notebook import output_of
from tests.analysis.examples import LIVE_TEXT

POINTS = np.random.default_rng(0).normal(size=(200, 3))


def message_of(found):
    return json.loads(re.search('id="message">(.*?)</script>', output_of(found).page)[1])


@pytest.mark.parametrize(
    ("run", "seeding"),
    [
        (lambda: kmeans(POINTS, 3, init="farthest"), "farthest first"),
        (lambda: kmeans(POINTS, 3, init="partition").starts[4], "random partition"),
        (lambda: lloyd(POINTS, POINTS[:2]), "by hand"),
        (lambda: kmeans(POINTS[:, 0], 1, nstart=150, maxiter=1000), "k-means++"),
        (lambda: kmeans(np.tile(POINTS, (150, 1)), 2), "k-means++"),
    ],
)
def test_any_run_is_played_as_it_was_made(run, seeding):
    result = run()
    film = json.loads(message_of(result)["film"])
    assert film["code"][0]["words"].endswith(seeding)
    assert film["steps"][-1]["sizes"] == [f"{size:,}" for size in result.sizes]
    assert repr(output_of(result)) == repr(result)


def test_a_cell_is_small_and_column_names_stay_text():
    frame = pd.DataFrame(POINTS[:, :2], columns=['"></iframe></script>', LIVE_TEXT[0]])
    output = output_of(kmeans(frame, 3))
    assert output._repr_html_().count("</iframe>") == 1 and output.page.count("</script>") == 2
    assert html.escape(output.page) in output._repr_html_()
    assert len(output._repr_html_()) < 400_000


def test_a_sweep_shows_its_own_curves():
    sweep = sweep_k(POINTS, range(1, 5))
    message = message_of(sweep)
    assert message["sse"] == sweep.withinss.tolist() and message["chosen"] == sweep.suggested_k
    assert message["silhouette"] == [None, *sweep.silhouette[1:]]
    assert message_of(sweep_k(POINTS, [1]))["ks"] == [1]


def test_what_cannot_be_shown_is_refused():
    with pytest.raises(TypeError, match="not ndarray"):
        output_of(POINTS)
    with pytest.raises(ValueError, match="at most 100 clusters"):
        output_of(lloyd(POINTS, POINTS[:101]))
