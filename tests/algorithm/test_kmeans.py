import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from kmeans_core import kmeans, lloyd, sweep_k
from kmeans_core.algorithm.seeding import SEEDINGS
from tests import reference

IRIS = load_iris().data


def random_case(seed):
    """Small tables of many kinds: blobs, skewed, whole numbers with ties, far from the origin."""
    random = np.random.default_rng(seed)
    rows, columns = int(12 * 100 ** random.random()), random.integers(1, 12)
    data = [
        reference.blobs(seed, rows, columns, 4, spread=2),
        random.lognormal(0, 2, (rows, columns)),
        np.column_stack([np.arange(rows) % 11, random.integers(0, 3, (rows, columns))]),
        random.random((rows, columns)) + 1e6,
    ][seed % 4]
    options = {"init": random.choice(list(SEEDINGS)), "nstart": random.integers(1, 6), "seed": seed}
    return data, random.integers(1, 11), options


@pytest.mark.parametrize("refine", [True, False])
def test_iris(refine):
    result = kmeans(IRIS, 3, refine=refine)
    assert result.withinss == pytest.approx(78.851441426146, abs=1e-10)
    assert sorted(result.sizes) == [38, 50, 62]
    assert "78.851441" in repr(result)


@pytest.mark.parametrize("seed", range(80))
def test_the_result_is_converged_and_its_history_is_true(seed):
    data, k, options = random_case(seed)
    result = kmeans(data, k, **options)
    reference.assert_converged(data, result)
    for step in result.history:
        reference.assert_step_is_true(data, step)
    costs = np.array([step.withinss for step in result.history])
    assert (costs[1:] <= costs[:-1] * (1 + 1e-9)).all()
    winner = result.starts[result.best_start]
    assert winner.withinss <= min(start.withinss for start in result.starts) * (1 + 1e-9)
    assert costs[: winner.iter + 1].tolist() == [step.withinss for step in winner.history]


@pytest.mark.parametrize("seed", range(0, 40, 4))
def test_shifting_or_scaling_changes_only_the_units(seed):
    data, k, options = random_case(seed)
    plain = kmeans(data, k, **options)
    for shift, unit in ((1e4, 1), (0, 1e-9), (-3e9, 1e7)):
        moved = kmeans(data * unit + shift, k, **options)
        np.testing.assert_array_equal(moved.cluster, plain.cluster)
        assert moved.withinss / unit**2 == pytest.approx(plain.withinss)


@pytest.mark.parametrize("rows", [200, 25_000])
def test_without_refinement_every_start_is_a_textbook_run_on_all_rows(rows):
    data = reference.blobs(1, rows, 2, 7, spread=3)
    result = kmeans(data, 5, nstart=6, maxiter=4, refine=False)
    assert len(result.starts) == 6
    assert result.withinss == min(start.withinss for start in result.starts)
    for start in result.starts:
        path = reference.lloyd(data, start.history[0].centroids, 4)
        np.testing.assert_allclose([step.centroids for step in start.history], path)
        is_fixed = np.allclose(reference.means(data, start.cluster), start.centroids, rtol=1e-12)
        assert start.converged == is_fixed


def test_whole_numbers_give_fractional_centroids():
    assert sorted(kmeans([0, 1, 10, 11], 2).centroids.ravel()) == [0.5, 10.5]


def test_a_large_offset_loses_nothing():
    assert kmeans(1.7e9 + np.array([0, 1, 10, 11]), 2).withinss == 1


def test_a_seed_repeats_and_none_draws_afresh():
    starts = [kmeans(IRIS, 8, seed=seed).history[0].centroids for seed in (1, 1, None, None)]
    assert np.array_equal(starts[0], starts[1])
    assert not np.array_equal(starts[2], starts[3])


def test_tied_starts_give_the_same_numbers_on_any_thread_count():
    program = (
        "from kmeans_core import kmeans; from tests.reference import blobs;"
        "print([kmeans(blobs(0, n, 20, 6), 6).sizes for n in (1500, 40000)])"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], env={**os.environ, "OPENBLAS_NUM_THREADS": threads}
        )
        for threads in "12"
    }
    assert len(outputs) == 1
    result = kmeans(reference.blobs(0, 500, 2, 3, spread=0.1), 3)
    ties = [start.withinss == pytest.approx(result.withinss) for start in result.starts]
    assert result.best_start == ties.index(True)


def test_the_result_is_safe_from_later_changes_to_the_data_and_can_be_pickled():
    data = IRIS.copy()
    result = kmeans(pd.DataFrame(data, copy=False), 3)
    data[:] = 0
    reference.assert_step_is_true(IRIS, pickle.loads(pickle.dumps(result)).starts[3].history[1])


@pytest.mark.parametrize(
    "fit",
    [
        lambda frame: kmeans(frame, 3),
        lambda frame: kmeans(frame, 3).starts[1],
        lambda frame: lloyd(frame, frame.iloc[::50]),
        lambda frame: sweep_k(frame, [2, 3]).results[3],
    ],
)
def test_predict_matches_columns_by_name(fit):
    frame = pd.DataFrame(IRIS, columns=list("abcd"))
    result = fit(frame)
    for rows in (frame[list("dcab")].assign(note="text"), IRIS, pd.DataFrame(IRIS)):
        np.testing.assert_array_equal(result.predict(rows), result.cluster)
    with pytest.raises(ValueError, match="no column 'b'"):
        result.predict(frame.rename(columns={"b": "B"}))
    with pytest.raises(ValueError, match="More than one column is called 'a'"):
        result.predict(frame[list("abcda")])


def test_centroids_are_matched_by_name():
    frame = pd.DataFrame(IRIS, columns=list("abcd"))
    start = lloyd(frame, frame.iloc[::50, ::-1]).history[0]
    np.testing.assert_array_equal(start.centroids, IRIS[::50])


def test_the_parts_of_the_sse_and_the_share_explained():
    result = kmeans(IRIS, 3)
    parts = [IRIS[result.cluster == one].var(axis=0).sum() for one in range(3)] * result.sizes
    np.testing.assert_allclose(result.cluster_withinss, parts)
    assert result.explained == pytest.approx(0.884, abs=5e-4)  # as R prints for iris
    assert kmeans(IRIS, 1).explained == pytest.approx(0, abs=1e-12)
    assert kmeans([0.1] * 7, 1).explained == 0


def test_predict():
    result = kmeans(IRIS, 3)
    np.testing.assert_array_equal(result.predict(IRIS), result.cluster)
    assert result.predict(IRIS[0]).tolist() == [result.cluster[0]]
    with pytest.raises(ValueError, match="4 columns, not 2"):
        result.predict(IRIS[:, :2])


def test_progress_can_stop_the_work():
    def stop(share, what):
        raise KeyboardInterrupt(what)

    with pytest.raises(KeyboardInterrupt, match="starts"):
        kmeans(IRIS, 3, progress=stop)


@pytest.mark.parametrize(
    ("data", "k", "options", "message"),
    [
        ([0, 0, 1, 1], 3, {}, "only 2 distinct rows"),
        ([0, 0, 1, 1], 3, {"init": "partition"}, "only 2 distinct rows"),
        ([0, 1] * 50_000, 3, {}, "only 2 distinct rows"),
        ([0, 1], 10**12, {}, "only 2 distinct rows"),
        ([0, 1, np.nan], 2, {}, "missing .* row 2"),
        ([0, 1, None], 2, {}, "missing .* row 2"),
        ([0, np.inf], 2, {}, "infinite"),
        ([0, 1e200], 2, {}, "too large"),
        ([0, 1e-200], 2, {}, "differ by too little"),
        (["a", "b"], 2, {}, "only numbers"),
        (pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), 2, {}, "only numbers"),
        ([[1, 2], [3]], 2, {}, "as many in every row"),
        ([], 1, {}, "at least one row"),
        (np.zeros((2, 2, 2)), 1, {}, "3-D"),
        ([0, 1], 0, {}, "K must be a whole number"),
        ([0, 1], 1.5, {}, "K must be a whole number"),
        ([0, 1], 1, {"nstart": 0}, "nstart"),
        ([0, 1], 1, {"maxiter": 0}, "maxiter"),
        ([0, 1], 1, {"seed": -1}, "seed"),
        ([0, 1], 1, {"init": "best"}, "init must be one of"),
    ],
)
def test_bad_input_gets_a_sentence(data, k, options, message):
    with pytest.raises(ValueError, match=message):
        kmeans(data, k, **options)


@pytest.mark.parametrize("init", SEEDINGS)
@pytest.mark.parametrize("values", [[0.1, 0.7], [0.3, 0.1 + 0.2], [0.3, 0.1 + 0.2, 7]])
def test_equal_rows_have_exactly_their_own_value_as_a_mean(values, init):
    result = kmeans(np.repeat(values, 50), len(values), init=init)
    assert (result.withinss, result.converged) == (0, True)
    assert result.iter < 40


@pytest.mark.parametrize("rows", [300, 30_000])
@pytest.mark.parametrize("constant", [1.7e15 + 1, 1.7e18 + 12345678])
def test_a_huge_constant_column_changes_nothing(rows, constant):
    data = reference.blobs(0, rows, 2, 3)
    result = kmeans(np.column_stack([data, np.full(rows, constant)]), 3)
    assert result.withinss == pytest.approx(kmeans(data, 3).withinss)


def test_one_enormous_row_in_a_large_table():
    data = np.random.default_rng(0).normal(size=25_000)
    data[5] = 1e30
    reference.assert_converged(data, kmeans(data, 3))
