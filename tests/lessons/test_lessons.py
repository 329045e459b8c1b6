"""What each lesson tells a student to notice really happens."""

import io
import re
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from sklearn.metrics import adjusted_rand_score

from kmeans_core import kmeans, limits, lloyd
from kmeans_core.analysis.link import LessonLink
from kmeans_core.lessons import photo
from kmeans_core.lessons.catalogue import BILL, FLIPPER, LESSONS
from kmeans_core.lessons.comparisons import panels_of, penguins_with
from kmeans_core.lessons.places import check
from tests.player.films import film_from, shown, unpacked

ISLANDS = np.repeat(range(6), 50)


def played(lesson, case, k=None):
    return film_from(LESSONS[lesson].cases[case].link(k))


def crossing(truth_sizes, cluster):
    """Rows for the true groups, which the shapes list one after another; columns for clusters."""
    groups = np.split(cluster, np.cumsum(truth_sizes)[:-1])
    return np.array([np.bincount(group, minlength=cluster.max() + 1) for group in groups])


def test_by_hand():
    film = played("by-hand", 0)
    switches = [
        np.flatnonzero(a.cluster != b.cluster).tolist() for a, b in pairwise(film.run.history)
    ]
    assert switches == [[1], [2], []]
    assert (film.run.withinss, film.run.centroids.tolist()) == (12, [[2, 2], [8, 4]])
    assert (np.diff(shown(film)["curves"]["sse"]["y"]) <= 0).all()
    table = shown(film)["frames"][2]["table"]
    assert table["rows"][2] == ["P3 (3, 4)", "2² + 3² = 13", {"text": "1² + 3² = 10", "cluster": 1}]


def test_a_bad_start_converges_wrongly_and_restarts_or_refinement_mend_it():
    unlucky, restarted, refined = (played("restarts", case).run for case in range(3))
    present = crossing([50] * 6, unlucky.cluster) > 0
    assert unlucky.converged
    assert present.sum(axis=1).max() > 1 and present.sum(axis=0).max() > 1
    assert len({round(start.withinss) for start in restarted.starts}) > 2
    assert adjusted_rand_score(ISLANDS, restarted.cluster) == 1
    assert np.array_equal(refined.history[0].centroids, unlucky.history[0].centroids)
    assert adjusted_rand_score(ISLANDS, refined.cluster) == 1
    assert "Refinement\nRelocation" in [f["title"] for f in shown(played("restarts", 2))["frames"]]


def test_dragging_one_centroid_repairs_the_bad_start():
    film = played("restarts", 0)
    points, best = film.scene.points, film.best.withinss
    dragged = [
        np.where(np.arange(6)[:, None] == moved, points[50 * island], film.run.centroids)
        for moved in range(6)
        for island in range(6)
    ]
    assert min(lloyd(points, start).withinss for start in dragged) == pytest.approx(best)


def test_careful_seeding_pays_on_islands_and_matters_less_on_blobs():
    def race(case):
        panels = panels_of(LESSONS["seeding"].cases[case])
        assert [sum(len(bars.x) for bars in p.figures[0].data) for p in panels] == [100, 100]
        found = [re.match(r"(\d+) of 100.* takes ([\d.]+)", p.finding).groups() for p in panels]
        return np.array(found, dtype=float).T

    (random, careful), (random_steps, careful_steps) = race(0)
    assert random + 30 < careful < 100 and careful_steps < random_steps
    (random, careful), _ = race(1)
    assert min(random, careful) > 70 and abs(careful - random) < 20


def test_an_island_fades_once_it_has_a_centroid():
    film = played("seeding", 2)
    first = np.square(film.scene.points - film.run.history[0].centroids[0]).sum(axis=1).argmin()
    shades = unpacked(shown(film)["frames"][1]["shades"]).reshape(6, 50).mean(axis=1)
    assert shades.argmin() == ISLANDS[first] and shades.min() < 10


@pytest.mark.parametrize(("in_metres", "deciding"), [(FLIPPER, 0), (BILL, 1)])
def test_the_unit_decides_unless_columns_are_standardised(in_metres, deciding):
    raw, scaled = penguins_with(in_metres, "none"), penguins_with(in_metres, "standard")
    in_order = raw.result.cluster[raw.prepared.values_at()[:, deciding].argsort()]
    assert (np.diff(in_order) != 0).sum() == 2  # three bands
    assert np.array_equal(scaled.result.cluster, penguins_with(None, "standard").result.cluster)
    species = raw.table.frame["Species"].iloc[raw.prepared.rows]
    raw_score, score = (adjusted_rand_score(species, one.result.cluster) for one in (raw, scaled))
    assert score > raw_score + 0.25


def test_in_one_unit_flippers_still_count_for_more():
    unscaled, standardised = panels_of(LESSONS["units"].cases[2])
    assert "Bills make up 13%" in unscaled.finding and "Bills make up 50%" in standardised.finding


@pytest.mark.parametrize(
    ("case", "sizes", "least_share"),
    [(0, [150, 350], 0.4), (1, [200, 201], 0.1), (2, [200, 200], 0.4)],
)
def test_rings_moons_and_long_clusters_are_cut_across(case, sizes, least_share):
    film = played("failures", case)
    assert (crossing(sizes, film.run.cluster).min(axis=1) > least_share * np.array(sizes)).all()
    true_sse = sum(kmeans(group, 1).withinss for group in np.split(film.scene.points, sizes[:1]))
    assert film.run.withinss < true_sse


def test_a_larger_k_cuts_moons_into_pure_pieces():
    assert not crossing([200, 201], played("failures", 1, k=10).run.cluster).min(axis=0).any()


def test_the_large_group_is_split_and_the_small_ones_merged():
    large, one, other = crossing([600, 25, 25], played("failures", 3).run.cluster)
    assert (large > 200).sum() == 2
    assert one.max() == 25 and np.array_equal(one, other)


def test_an_outlier_takes_a_centroid():
    assert sorted(played("failures", 4).run.sizes) == [1, 60]
    assert (crossing([30, 30, 1], played("failures", 4, k=3).run.cluster) > 0).sum() == 3
    assert sorted(played("failures", 4, k=3).run.sizes) == [1, 30, 30]


def test_the_sse_falls_on_noise_too_but_only_blobs_have_a_bend_and_a_peak():
    def curves_of(panel):
        sse, silhouette = (np.array(chart.data[-1].y) for chart in panel.figures[1:])
        falls = -np.diff(sse)
        assert (falls > 0).all()
        return falls[3] / falls[4], np.sort(silhouette[1:])[::-1]  # the bend at K = 5

    blobs, noise = panels_of(LESSONS["choosing-k"].cases[0])
    (bend, peaks), (noise_bend, noise_peaks) = curves_of(blobs), curves_of(noise)
    assert bend > 5 > 2 > noise_bend
    assert "at K = 5" in blobs.finding
    assert noise_peaks[0] < peaks[0] - 0.1
    assert np.ptp(noise_peaks) < 0.1 and np.ptp(peaks) > 0.2


def test_each_doubling_of_colours_removes_less_error():
    sample = photo.open_photo(photo.SAMPLE_PHOTO.read_bytes()).reduce(4)
    results = [photo.compress(sample, k) for k in (2, 4, 8, 16, 32)]
    gains = -np.diff([result.error for result in results])
    assert (gains > 0).all() and (np.diff(gains) < 0).all()
    picture = Image.open(io.BytesIO(results[2].picture)).convert("RGB")
    assert len(picture.getcolors()) == 8
    gaps = np.asarray(picture, dtype=float) - np.asarray(sample)
    assert np.sqrt(np.square(gaps).mean()) == pytest.approx(results[2].error, abs=0.05)


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def test_photos_of_any_ordinary_kind_open():
    sideways = Image.Exif()
    sideways[0x0112] = 6
    assert photo.open_photo(saved(Image.new("CMYK", (2000, 1000)), "JPEG", exif=sideways)).size == (
        320,
        640,
    )
    clear = photo.open_photo(saved(Image.new("RGBA", (3, 1))))
    assert clear.getcolors() == [(3, (255, 255, 255))]
    assert photo.compress(clear, 8).after.startswith("1 colour,")


@pytest.mark.parametrize("side", [8_000, 20_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_photo_with_too_many_pixels_is_refused_by_its_header(side):
    header = saved(Image.new("1", (side, side)), compress_level=1)[:200]
    with pytest.raises(ValueError, match=f"{limits.MAX_IMAGE_PIXELS:,} pixels"):
        photo.open_photo(header)


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2", photo.SAMPLE_PHOTO.read_bytes()[:5000]], ids=len
)
def test_a_broken_photo_is_refused(content):
    with pytest.raises(ValueError, match="not a whole JPEG"):
        photo.open_photo(content)


@pytest.mark.parametrize(
    "link", [LessonLink("eighth"), LessonLink("units", 3), LessonLink("photo", k=99)]
)
def test_a_link_to_nothing_is_refused(link):
    with pytest.raises(ValueError, match="lesson"):
        check(link)


def test_k_means_plus_plus_is_shown_succeeding_and_then_failing():
    typical, unlucky = played("seeding", 2), played("seeding", 3)
    assert adjusted_rand_score(ISLANDS, typical.run.cluster) == 1
    present = crossing([50] * 6, unlucky.run.cluster) > 0
    assert present.sum(axis=1).max() == 3 and present.sum(axis=0).max() > 1
    assert unlucky.run.withinss > 3 * typical.run.withinss


def test_a_grey_photo_of_sixteen_bits_keeps_its_greys():
    file = io.BytesIO()
    Image.fromarray(np.array([[0, 0x4000, 0x8000, 0xFFFF]], dtype=np.uint16)).save(file, "PNG")
    assert np.asarray(photo.open_photo(file.getvalue()))[0, :, 0].tolist() == [0, 64, 128, 255]
