"""One verdict on K, in plain words.

The suggestion is the largest K whose clusters all lie clearly apart, or a larger one whose
clusters touch but make a sharp elbow or thin out at every border. Failing both, it is the
best silhouette among the K that beat noise. Failing that too, there are no clusters.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from kmeans_core.algorithm.arrays import Flags, Floats
from kmeans_core.selection.evidence import Evidence

Strength = Literal["strong", "moderate", "weak", "none"]

APART = 2.0  # border widths: see `narrowest_border`
BEYOND_ARCS = 2.4  # thirds of a thin ring reach 2.3
THINNING = 1.85
TOUCHING = 1.55
SHARP = 2.8  # an elbow's last good step gains this many times more than any after it
LEAD = 0.05  # of the SSE, by which a K must beat noise, on top of 3 standard errors
FEW_ROWS = 30
A_CUT = "segments will be a useful cut of the data, not natural groups."


@dataclass(frozen=True)
class Verdict:
    k: int  # 1 means no clusters
    strength: Strength
    runner_up: int | None
    elbow: int | None  # None where there is no clear one
    may_be_higher: bool  # the range of K may end too soon
    headline: str
    reasons: tuple[str, ...]


class Signs:
    """What each K of the sweep has in its favour."""

    def __init__(self, evidence: Evidence) -> None:
        lead = evidence.lead
        self.beats_noise: Flags = (evidence.ks > 1) & (lead.values > LEAD + 3 * lead.errors)
        # Slices of a ring or a stripe can pass for clusters, but more go on gaining on the noise.
        self.outdone: Flags = lead.values[-1] > lead.values + LEAD
        needed = np.where(self.outdone, BEYOND_ARCS, APART)
        # A few rows can lie apart by luck, so small clusters must beat the noise as well.
        self.apart = (evidence.sure_border >= needed) & (
            self.beats_noise | (evidence.smallest >= 10)
        )
        self.sharp = (self.beats_noise | self.apart) & (evidence.sharpness >= SHARP)
        self.touching = (
            self.beats_noise & (evidence.border >= TOUCHING) & (evidence.sure_border > 1)
        )
        self.thinning = (evidence.border >= THINNING) & (evidence.sure_border >= TOUCHING)


def judge(evidence: Evidence) -> Verdict:
    signs = Signs(evidence)
    if not (signs.beats_noise | signs.apart).any():
        return _no_clusters(evidence)
    place, strength = _choose(evidence, signs)
    k, runner_up = int(evidence.ks[place]), _runner_up(evidence, signs, place)
    elbow = k if signs.sharp[place] else _best_k(evidence, evidence.sharpness, signs.sharp)
    warning = _range_warning(evidence, signs, place)
    reasons = [
        _main_reason(evidence, place, strength),
        _elbow_reason(k, elbow),
        *_disagreements(evidence, k),
        *_cautions(evidence, strength),
        *warning,
    ]
    strength = "moderate" if warning and strength == "strong" else strength
    headline = f"K = {k}, on {strength} evidence."
    headline += f" The runner-up is {runner_up}." if runner_up else ""
    return Verdict(k, strength, runner_up, elbow, bool(warning), headline, tuple(reasons))


def _choose(evidence: Evidence, signs: Signs) -> tuple[int, Strength]:
    """The place of the suggested K in the sweep, and the strength of the evidence for it."""
    ks, scores = evidence.ks, evidence.calinski_harabasz
    # The last K cannot show an elbow, so there the best silhouette stands in for one.
    is_best_and_last = (ks == ks[-1]) & (ks == _best_k(evidence, evidence.silhouette))
    touching = signs.touching & ~signs.outdone & (signs.sharp | signs.thinning | is_best_and_last)
    apart = np.flatnonzero(signs.apart)
    if len(apart):
        rival, lead = apart[-1], evidence.lead.values
        touching &= (ks > ks[rival]) & (scores > scores[rival]) & (lead > lead[rival] + LEAD)
    if touching.any():
        return int(np.flatnonzero(touching)[-1]), "moderate"
    if len(apart):
        return int(apart[-1]), "strong"
    return int(np.where(signs.beats_noise, evidence.silhouette, -1).argmax()), "weak"


def _runner_up(evidence: Evidence, signs: Signs, place: int) -> int | None:
    others = evidence.ks != evidence.ks[place]
    with_a_case = _best_k(evidence, evidence.silhouette, others & (signs.apart | signs.sharp))
    return with_a_case or _best_k(evidence, evidence.silhouette, others)


def _best_k(evidence: Evidence, scores: Floats, among: Flags | bool = True) -> int | None:
    """The K with the highest score that is defined."""
    places = np.flatnonzero(among & ~np.isnan(scores))
    return int(evidence.ks[places[scores[places].argmax()]]) if len(places) else None


def _no_clusters(evidence: Evidence) -> Verdict:
    cut = _best_k(evidence, evidence.silhouette)
    if cut is None:
        reasons = ["Only K = 1 could be tried, so there is nothing to compare it with."]
    else:
        reasons = [
            "At no K in this range do the clusters lie apart, or fit clearly better than they do "
            "in structureless data of the same spread. There is no clear elbow beyond the one "
            "that noise has too.",
            f"You can still go on with any K ({cut} has the best silhouette), but the {A_CUT}",
        ]
    reasons += _cautions(evidence, "none")
    return Verdict(1, "none", cut, None, False, "No clusters found.", tuple(reasons))


def _cautions(evidence: Evidence, strength: Strength) -> list[str]:
    """What the table or the range may have hidden, where the evidence is less than strong."""
    sentences = []
    if evidence.rows < FEW_ROWS:
        sentences.append("With so few rows, real groups are hard to tell from chance.")
    if evidence.ks[0] > 2:
        sentences.append(f"No K below {evidence.ks[0]} was tried.")
    return [] if strength == "strong" else sentences


def _main_reason(evidence: Evidence, place: int, strength: Strength) -> str:
    k, saved = evidence.ks[place], 1 - evidence.withinss[place] / evidence.noise[place]
    against_noise = f"the SSE is {saved:.0%} below that of structureless data"
    if strength == "strong":
        clear = f"The {k} clusters lie clearly apart"
        return f"{clear}, and {against_noise}." if saved > LEAD else f"{clear}."
    if strength == "moderate":
        return f"Some of the {k} clusters touch, but {against_noise}."
    if np.isnan(evidence.border[place]):
        return (
            f"At K = {k} {against_noise}, but only because a few far rows get a cluster to "
            "themselves. Check those rows, and try again without them."
        )
    return (
        f"At K = {k} {against_noise}, but the clusters run into each other. Skewed columns, "
        f"outliers and curved shapes can all cause this. The {A_CUT}"
    )


def _elbow_reason(k: int, elbow: int | None) -> str:
    if elbow is None:
        return "There is no clear elbow."
    if elbow == k:
        return f"The elbow bends sharply at {k}."
    return f"The elbow bends most at {elbow}: it follows the largest drops in SSE, not the borders."


def _disagreements(evidence: Evidence, k: int) -> list[str]:
    """Say which criteria pick another K, and what draws each of them that way."""
    leanings = {
        "The silhouette": (
            evidence.silhouette,
            "it scores near neighbours higher when they are merged",
            "it rewards small, tight pieces even where no gap parts them",
        ),
        "Calinski–Harabasz": (
            evidence.calinski_harabasz,
            "small or close clusters save too little SSE to count for it",
            "it rewards cutting up clusters that are large, long or flat",
        ),
    }
    sentences = []
    for name, (scores, why_fewer, why_more) in leanings.items():
        pick = _best_k(evidence, scores)
        if pick and pick != k:
            sentences.append(f"{name} prefers {pick}: {why_fewer if pick < k else why_more}.")
    if np.count_nonzero(evidence.ks > 1) == 1:  # with one K to pick, agreeing means nothing
        return []
    return sentences or ["The silhouette and Calinski–Harabasz agree."]


def _range_warning(evidence: Evidence, signs: Signs, place: int) -> list[str]:
    last = evidence.ks[-1]
    if evidence.is_exhaustive:
        return []
    if evidence.ks[place] == last:
        return [f"{last} is the end of the range, so a larger K may be better still."]
    is_settled = signs.sharp[place] and (
        signs.apart[place] or _best_k(evidence, evidence.calinski_harabasz) != last
    )
    if signs.outdone[place] and not is_settled:
        return ["The fit still gains on noise at the end of the range, so try a larger K too."]
    return []
