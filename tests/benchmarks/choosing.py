"""`sweep_k`: its speed against the usual loop, and how often its suggestion is right."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from kmeans_core import sweep_k
from kmeans_core.tables.prepare import Preparation, prepare
from kmeans_core.tables.samples import SAMPLES, load_sample
from tests.benchmarks.measure import duration, print_header, print_row, timed
from tests.benchmarks.tables import blobs, published, real, standardised
from tests.selection.made_sets import separated, structureless

SEEDS = range(10_000, 10_100)  # the verdict's thresholds were set on seeds below 200
WIDE = range(1, 26)


def usual_loop(table):
    models = [KMeans(k, n_init=10, random_state=0).fit(table) for k in range(1, 11)]
    return [silhouette_score(table, model.labels_) for model in models[1:]]


def speed():
    columns = "Usual loop", "Our curves", "With the verdict", "Silhouette error"
    print_header("K = 1 to 10, with exact silhouettes", "Table", "Size", *columns)
    for name, table in [
        ("blobs", blobs(2_000, 4, 5)),
        ("mosaicData/Weather", real("mosaicData/Weather")[:2_000]),
        ("causaldata/cps_mixtape", real("causaldata/cps_mixtape")),
        ("modeldata/hotel_rates", real("modeldata/hotel_rates")),
        ("blobs", blobs(20_000, 8, 6, 2)),
    ]:
        theirs, _ = timed(lambda t=table: usual_loop(t))
        curves, sweep = timed(lambda t=table: sweep_k(t))
        verdict, _ = timed(lambda t=table: sweep_k(t).verdict)
        errors = [
            sweep.silhouettes[k].mean - silhouette_score(table, sweep.results[k].cluster)
            for k in (2, 10)
        ]
        ratios = [f"{duration(ours)}, {theirs / ours:.1f}×" for ours in (curves, verdict)]
        print_row(
            name,
            "{:,} × {}".format(*table.shape),
            duration(theirs),
            *ratios,
            f"{np.abs(errors).max():.0e}",
        )


def picks(table, ks):
    """What each rule suggests. The knee is the point farthest below the curve's chord."""
    sweep = sweep_k(table, ks)
    chord = np.linspace(sweep.withinss[0], sweep.withinss[-1], len(sweep.ks))
    scores = chord - sweep.withinss, sweep.silhouette, sweep.evidence().calinski_harabasz
    return [sweep.suggested_k, *(sweep.ks[np.nanargmax(score)] for score in scores)]


def known_tables(data):
    for key, k in {"faithful": 2, "wine": 3, "iris": "2 or 3", "penguins": "2 or 3"}.items():
        prepared = prepare(load_sample(key), Preparation(SAMPLES[key].preparation.features))
        yield SAMPLES[key].title, prepared.points, k
    if data:
        seeds = np.loadtxt(data / "files" / "seeds_dataset.txt")[:, :7]
        yield "Wheat seeds", standardised(seeds), "2 or 3"
        for name, k in {"s1": 15, "s3": 15, "a1": 20, "r15": 15, "unbalance": 8}.items():
            yield name, published(data, name)[0], k


def accuracy(data):
    rules = "Ours", "Knee", "Silhouette", "Calinski–Harabasz"
    print_header("The suggested K, from 1 to 25", "Table", "Right K", *rules)
    for name, make, k in (("separated", separated, "2 to 20"), ("structureless", structureless, 1)):
        right = [np.equal(picks(table, WIDE), truth) for table, truth in map(make, SEEDS)]
        print_row(
            f"{len(SEEDS)} made, {name}",
            k,
            *(f"{share:.0%} right" for share in np.mean(right, axis=0)),
        )
    for name, table, k in known_tables(data):
        print_row(name, k, *picks(table, WIDE))


def run(data):
    speed()
    accuracy(data)
