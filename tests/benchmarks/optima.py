"""How near `kmeans` comes to published optima, and whether it finds every true cluster."""

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from kmeans_core import kmeans
from tests import reference
from tests.benchmarks.measure import print_header, print_row
from tests.benchmarks.tables import published

PROVEN = ["iris_fisher", "ruspini", "bavaria1"]
SEEDS = range(10)
METHODS = {
    "Ours": lambda table, k, seed: kmeans(table, k, seed=seed).withinss,
    "scikit-learn, 10 starts": lambda table, k, seed: (
        KMeans(k, n_init=10, random_state=seed).fit(table).inertia_
    ),
}


def finds_all(truth, centroids):
    """Fränti's centroid index is zero: found and true centroids pair off, both ways."""
    both_ways = (reference.assign(centroids, truth), reference.assign(truth, centroids))
    return all(len(set(nearest)) == len(truth) for nearest in both_ways)


def run(data):
    if not data:
        print("\nThe published optima need --data.")
        return
    known = pd.read_csv(data / "sets" / "best_known.csv")
    sets = {name: published(data, name) for name in known.dataset.unique()}
    columns = "Mean gap", "Counting a beaten value as 0", "Iris, Ruspini and Bavaria optima"
    print_header(f"Gap to {len(known)} published SSE values, over ten seeds", "", *columns)
    for name, method in METHODS.items():
        found = [
            [method(sets[row.dataset][0], row.k, seed) for seed in SEEDS]
            for row in known.itertuples()
        ]
        gaps = np.array(found) / known.sse.to_numpy()[:, None] - 1
        reached = gaps[known.dataset.isin(PROVEN)] < 1e-8
        print_row(
            name,
            f"{gaps.mean():+.2%}",
            f"{gaps.clip(min=0).mean():.3%}",
            f"{reached.mean():.0%}",
        )

    print_header(
        "Seeds of 10 that find every true cluster", "Set", "K", "Ours", "scikit-learn, 10 starts"
    )
    for row in known[known.kind == "true clusters"].itertuples():
        table, labels = sets[row.dataset]
        truth = reference.means(table, labels)
        ours = [kmeans(table, row.k, seed=seed).centroids for seed in SEEDS]
        theirs = [
            KMeans(row.k, n_init=10, random_state=seed).fit(table).cluster_centers_
            for seed in SEEDS
        ]
        print_row(
            row.dataset,
            row.k,
            *(sum(finds_all(truth, c) for c in found) for found in (ours, theirs)),
        )
