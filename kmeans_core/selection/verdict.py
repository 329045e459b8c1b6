"""The advice on K. It answers two questions: which K, and are those clusters separate groups?"""

from dataclasses import dataclass

from kmeans_core.algorithm.result import Result
from kmeans_core.selection import criteria
from kmeans_core.selection.counts import adjusted_rand_index, count_table
from kmeans_core.selection.separation import Separation, Strength

ALIKE = 0.8  # the adjusted Rand index above which another K is no real alternative
SHARP = 2  # at an elbow, the SSE has just fallen this many times as steeply as it does next
FEW_ROWS = 30
ANSWERS: dict[Strength, str] = {"strong": "Clearly", "moderate": "Partly", "none": "No sign of it"}
SCOPE = "Groups that are not round can be missed."


@dataclass(frozen=True, eq=False)
class Candidate:
    """One K, with all that its score rests on. No other K has a say in it."""

    result: Result
    silhouette: float
    separation: Separation

    @property
    def score(self) -> float:
        return criteria.score(self.silhouette, self.separation)


@dataclass(frozen=True)
class Verdict:
    k: int  # 1 only if no other could be tried
    strength: Strength  # how separate those clusters are
    runner_up: int | None
    elbow: int | None  # None where there is no clear one
    may_be_higher: bool  # the range of K may end too soon
    headline: str
    reasons: tuple[str, ...]  # the first says whether the clusters are separate

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.headline, *self.reasons


def best_of(candidates: list[Candidate]) -> Candidate:
    """The highest score. Of equals, the smallest K."""
    return max(candidates, key=lambda candidate: candidate.score)


def judge(candidates: list[Candidate], withinss: dict[int, float], larger_k: int | None) -> Verdict:
    """Choose among the K of 2 or more. `larger_k` is one past the range that may be better."""
    if not candidates:
        reason = "Only K = 1 was tried, so there is nothing to compare it with."
        return Verdict(1, "none", None, None, bool(larger_k), "All rows are one group.", (reason,))
    best, falls = best_of(candidates), criteria.falls(withinss)
    bends = {k: before - after for k, (before, after) in falls.items()}
    sharp = [k for k, (before, after) in falls.items() if before > SHARP * after > 0]
    k, runner_up = best.result.k, _runner_up(best, candidates, bends)
    higher = [_why_higher(k, candidates[-1].result.k, larger_k)] if larger_k else []
    return Verdict(
        k,
        best.separation.strength,
        runner_up,
        max(sharp, key=bends.__getitem__, default=None),
        bool(higher),
        _headline(k, runner_up),
        (_how_separate(best), *_cautions(best, candidates[0].result.k), SCOPE, *higher),
    )


def _runner_up(best: Candidate, candidates: list[Candidate], bends: dict[int, float]) -> int | None:
    """Of the K that group the rows differently, the one where the SSE curve bends most."""

    def merit(other: Candidate) -> tuple[bool, bool, bool, float, float]:
        first, second = best.result, other.result
        counts = count_table(first.labels, second.labels, (first.k, second.k))
        is_different = adjusted_rand_index(counts) <= ALIKE
        has_no_strays = not other.separation.is_stray.any()
        has_no_lone_row = bool(second.sizes.min() > 1)
        return has_no_lone_row, has_no_strays, is_different, bends.get(second.k, 0), other.score

    others = [other for other in candidates if other is not best]
    return max(others, key=merit).result.k if others else None


def _headline(k: int, runner_up: int | None) -> str:
    if runner_up is None:
        return f"Use {k} groups."
    return f"Use {k} groups, or {runner_up} {'finer' if runner_up > k else 'broader'} ones."


def no_gap(rows: int) -> str:
    if rows < FEW_ROWS:
        return f"No gap was found between the clusters, but {rows} rows are too few to be sure."
    return "No gap was found between the clusters: they may be useful, but are not natural groups."


def _how_separate(best: Candidate) -> str:
    separation = best.separation
    separate, groups = int(separation.is_separate.sum()), separation.groups
    if not separate:
        return no_gap(best.result.sizes.sum())
    if separate < groups:
        return f"Gaps set {separate} of the {groups} groups apart. The others touch a neighbour."
    if separation.strength == "moderate":
        return f"The rows thin out between all {groups} groups, but some still touch."
    return f"There are wide gaps between {'the two' if groups == 2 else f'all {groups}'} groups."


def _cautions(best: Candidate, first_k: int) -> list[str]:
    sizes, sentences = best.result.sizes, []
    if strays := int(sizes[best.separation.is_stray].sum()):
        rows = "1 stray row has" if strays == 1 else f"{strays:,} stray rows have"
        taken = best.result.k - best.separation.groups
        sentences.append(f"{rows} taken {taken} of the {best.result.k} clusters.")
    if sizes.sum() < FEW_ROWS and best.separation.strength == "moderate":
        sentences.append(f"In only {sizes.sum()} rows, a gap is hard to tell from chance.")
    if first_k > 2:
        sentences.append(f"No K below {first_k} was tried.")
    return sentences


def _why_higher(k: int, last_k: int, larger_k: int) -> str:
    if k == last_k:
        return f"{k} is the end of the range, so widen it: a larger K may be better."
    return f"A quick try of K = {larger_k} looks better, so widen the range."
