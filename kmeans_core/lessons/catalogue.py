"""The lessons, as data. tests/lessons/test_lessons.py checks every claim that they make."""

from kmeans_core.analysis.viewing import Viewing
from kmeans_core.lessons.lesson import (
    PENGUIN_COLUMNS,
    KCurves,
    Lesson,
    Photo,
    Play,
    SeedingRace,
    Units,
)
from kmeans_core.lessons.seeds import typical_seed, unlucky_seed, worst_seed

BILL, FLIPPER = PENGUIN_COLUMNS
_TEXTBOOK = {"init": "random", "refine": False}
_ONE_START = {"nstart": 1, "refine": False}

LESSONS = {
    "by-hand": Lesson(
        "By hand",
        "Can you run K-Means with a pencil?",
        "Six points, and two centroids that start on P1 and P2. Work out each half-step "
        "yourself, then press → and check it against the table. The Questions page checks you.",
        (
            Play(
                "Six points",
                "P2 switches cluster first, and P3 one iteration later. Neither half-step ever "
                "raises the SSE, which is why the loop must end: here at 12, with centroids "
                "(2,\u00a02) and (8,\u00a04). That is 3 iterations if you count updates, as "
                "here, and 4 if you count assignments, as Questions does.",
                "six",
                viewing=Viewing(placed=((1.0, 1.0), (2.0, 1.0))),
                opens="asking",
            ),
        ),
    ),
    "restarts": Lesson(
        "A bad start",
        "Does K-Means always find the best clusters?",
        "Six islands, and six centroids on random points. Predict where they will end, then "
        "press play. Afterwards, drag one centroid to repair the result.",
        (
            Play(
                "One unlucky start",
                "The run converges, and is wrong: two centroids share an island while another "
                "serves two. Each step only goes downhill, so none can cross the empty "
                "space. This is a local optimum.",
                "islands",
                _TEXTBOOK,
                Viewing(start=0),
                unlucky_seed,
                opens="asking",
            ),
            Play(
                "Ten starts",
                "The same data gives different endings. We need not know the right answer to "
                "choose among them: the lowest SSE wins, and it has one centroid on each island.",
                "islands",
                _TEXTBOOK,
                seed=unlucky_seed,
                opens="starts",
            ),
            Play(
                "The unlucky start, refined",
                "Once the loop is stuck, the refinement takes a centroid from where it does "
                "least and puts it where the error is largest. That jump finds all six islands.",
                "islands",
                {"init": "random", "nstart": 1},
                seed=unlucky_seed,
                opens="asking",
            ),
        ),
    ),
    "seeding": Lesson(
        "k-means++",
        "Is a careful start worth the trouble?",
        "k-means++ favours points that are far from the centroids so far. Here every run has "
        "one start, and no refinement.",
        (
            SeedingRace(
                "100 seeds on six islands",
                "Random rows often put two centroids on one island. k-means++ finds the best "
                "clusters far more often, and in fewer iterations. It still fails now and then, "
                "so we restart as well.",
                "islands",
            ),
            SeedingRace(
                "100 seeds on five blobs",
                "These groups lie close, so a centroid can slide from one to the next. Most runs "
                "end well from either kind of start, and seeding matters much less.",
                "blobs",
            ),
            Play(
                "Watch it choose",
                "Step through the seeding. Once an island has a centroid its points fade: "
                "their chance of being next goes with their squared distance. This run is typical: "
                "it finds all six.",
                "islands",
                _ONE_START,
                seed=typical_seed,
            ),
            Play(
                "An unlucky draw",
                "This is the worst of the 100 seeds, and it fails: three centroids land on one "
                "island, so others must share. A far point is likelier to be picked, never "
                "certain.",
                "islands",
                _ONE_START,
                seed=worst_seed,
            ),
        ),
    ),
    "units": Lesson(
        "Units",
        "Can a change of unit change the clusters?",
        "The same penguins, clustered by bill and flipper length with K = 3. Change the unit of "
        "one column, and compare the two sides.",
        (
            Units(
                "Flippers in metres",
                "Unscaled, flippers now differ by hundredths, so bills alone decide and the "
                "clusters are upright bands. Standardised, both columns have an equal say, and "
                "the clusters match the species far better.",
                FLIPPER,
            ),
            Units(
                "Bills in metres",
                "Now flippers alone decide, and the bands lie flat. The standardised clusters "
                "have not changed: dividing a column by its spread removes its unit.",
                BILL,
            ),
            Units(
                "Both in millimetres",
                "Even in the same unit, flippers vary more than bills, and so count for more. "
                "Not scaling is a choice of weights too.",
                None,
            ),
        ),
    ),
    "failures": Lesson(
        "Where it fails",
        "Which groups can K-Means not see?",
        "Say which groups you see, then press play for the best run. Does dragging the centroids "
        "help? Does a larger K?",
        (
            Play(
                "Rings",
                "The border between two centroids is always a straight line, so with K = 2 both "
                "rings are cut in half. No start can help.",
                "rings",
                opens="asking",
            ),
            Play(
                "Moons",
                "No straight line parts the crescents, so with K = 2 each cluster takes a piece "
                "of both. A larger K gives pure pieces, but cannot say which belong together.",
                "moons",
                opens="asking",
            ),
            Play(
                "Long clusters",
                "A straight line would part these, but with K = 2 cutting across them has the "
                "lower SSE. The search has worked: it is the SSE that prefers round groups.",
                "stripes",
                opens="asking",
            ),
            Play(
                "Unequal clusters",
                "With K = 3, splitting the large group saves more SSE than parting the two small "
                "ones, so those share a centroid.",
                "unequal",
                opens="asking",
            ),
            Play(
                "An outlier",
                "Distances are squared, so with K = 2 one far point earns a centroid of its own, "
                "and the two real groups are merged. K = 3 gets them back.",
                "outlier",
                opens="asking",
            ),
        ),
        ks=tuple(range(2, 13)),
    ),
    "choosing-k": Lesson(
        "Choosing K",
        "How many clusters are there, if any?",
        "K-Means returns K clusters whatever it is given. Here are the same two curves, for "
        "data with groups and for data with none. The silhouette is near 1 where points are much "
        "closer to their own cluster than to the next.",
        (
            KCurves(
                "Blobs and noise",
                "The SSE falls with every K on both, so a fall proves nothing. On the blobs it "
                "dips below the dashed curve and levels off at 5, where the silhouette "
                "peaks. On noise the two curves are one. It has a best silhouette too, but a lower "
                "one, on a nearly flat curve. A best K is no proof of clusters.",
                ("blobs", "noise"),
            ),
        ),
    ),
    "photo": Lesson(
        "A photo",
        "How few colours does a photo need?",
        "Each pixel is a point with three columns: red, green and blue. Cluster the pixels, and "
        "paint each in the colour of its centroid.",
        (
            Photo(
                "A photo",
                "The first few colours buy the most, and each doubling of K removes less error "
                "than the last. There are no true clusters to find here: K-Means is a way to "
                "summarise, and the SSE is the damage done.",
                k=8,
            ),
        ),
        ks=(2, 3, 4, 6, 8, 12, 16, 24, 32),
    ),
}
