"""K-Means and the silhouette written as slowly and plainly as possible, to test against."""

import numpy as np


def table(data):
    data = np.asarray(data, dtype=float)
    return data.reshape(len(data), -1)


def distances(data, centroids):
    return np.array([((table(data) - centroid) ** 2).sum(axis=1) for centroid in centroids]).T


def assign(data, centroids):
    return distances(data, centroids).argmin(axis=1)


def sse(data, centroids):
    return distances(data, centroids).min(axis=1).sum()


def means(data, labels):
    return np.array([table(data)[labels == cluster].mean(axis=0) for cluster in np.unique(labels)])


def lloyd(data, centroids, maxiter):
    """The centroids at the start and after each iteration. No cluster may run empty."""
    path, labels = [table(centroids)], assign(data, centroids)
    for _ in range(maxiter):
        path.append(means(data, labels))
        before, labels = labels, assign(data, path[-1])
        if (before == labels).all():
            break
    return path


def silhouette(data, labels):
    values, labels = [], np.asarray(labels)
    for row, own in zip(table(data), labels, strict=True):
        apart = np.sqrt(((table(data) - row) ** 2).sum(axis=1))
        others = (labels == own).sum() - 1
        a = apart[labels == own].sum() / max(others, 1)
        b = min(apart[labels == other].mean() for other in set(labels) - {own})
        values.append((b - a) / max(a, b) if others and max(a, b) else 0)
    return np.array(values)


def blobs(seed, rows, columns, k, spread=1.0):
    random = np.random.default_rng(seed)
    centres = random.uniform(-10, 10, (k, columns))
    return centres[random.integers(k, size=rows)] + random.normal(0, spread, (rows, columns))


def assert_step_is_true(data, step):
    np.testing.assert_array_equal(step.cluster, assign(data, step.centroids))
    np.testing.assert_allclose(step.withinss, sse(data, step.centroids), rtol=1e-12)


def assert_converged(data, result):
    """Labels are the nearest centroids, centroids are their means, and the SSE is exact."""
    assert result.converged
    assert result.sizes.all()
    assert_step_is_true(data, result)
    largest = means(np.abs(data), result.cluster)
    assert (np.abs(result.centroids - means(data, result.cluster)) <= 1e-11 * largest).all()
