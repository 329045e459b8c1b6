"""Profiles in plain words and readable figures."""

import math
import re
from collections.abc import Iterator

import numpy as np

from kmeans_core.analysis.profiles import Profile
from kmeans_core.tables.coding import Floats

NOTABLE = 0.4  # standard deviations from the overall mean
EXTREME = 1.5
MOSTLY = 0.6
MOST_TRAITS = 3


def describe(profiles: list[Profile], cluster: int) -> str:
    """One line on what sets a cluster apart, such as "High income (86.5) and low age (25.3)."."""
    if profiles[0].means.shape[1] == 1:
        return "Every row is in this one cluster."
    inside = _traits([p for p in profiles if p.clustered], cluster, MOST_TRAITS)
    outside = _traits([p for p in profiles if not p.clustered], cluster, 1)
    line = inside or "near the average in every clustered column"
    return f"{line[0].upper()}{line[1:]}." + (f" Also {outside}." if outside else "")


def figures(profile: Profile, line: int) -> list[str]:
    """A line's value in each cluster and then overall, all with the same number of decimals."""
    values = np.append(profile.means[line], profile.overall[line])
    if profile.kind == "category":
        return ["–" if np.isnan(share) else f"{share:.0%}" for share in values]
    form = _number_format(values[~np.isnan(values)])
    return ["–" if np.isnan(value) else format(value, form) for value in values]


def _number_format(values: Floats) -> str:
    """Three digits of a typical value, and more where it takes more to tell the values apart."""
    largest, gap = np.abs(values).max(), np.ptp(values)
    unit = max(float(np.median(np.abs(values))), gap / 100) or 1.0
    if gap > largest * 1e-12:
        unit = min(unit, 10 * gap)
    decimals = 2 - math.floor(math.log10(unit))
    if largest >= 1e10 or decimals > 6:
        return f"z.{3 + max(math.floor(math.log10(largest / max(unit, gap))), 0)}g"
    are_years = values.min() > 1800 and largest < 2200
    return f"z{'' if are_years else ','}.{max(decimals, 0)}f"


def _traits(profiles: list[Profile], cluster: int, most: int) -> str:
    found = [trait for profile in profiles for trait in _trait(profile, cluster)]
    strongest = sorted(found, key=lambda trait: -trait[0])[:most]
    *others, last = [words for _, words in strongest] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _trait(profile: Profile, cluster: int) -> Iterator[tuple[float, str]]:
    """Yield the strength and the words, if the column says something about this cluster."""
    line = int(np.nan_to_num(profile.means[:, cluster]).argmax())  # the commonest category
    contrast = float(profile.contrast[line, cluster])
    if abs(contrast) < NOTABLE:
        return
    value = figures(profile, line)[cluster]
    if profile.kind != "category":
        below, above = ("early", "late") if profile.kind == "date" else ("low", "high")
        level = ("very " if abs(contrast) >= EXTREME else "") + (above if contrast > 0 else below)
        yield abs(contrast), f"{level} {_with_value(profile.name, value)}"
    elif contrast > 0 and profile.means[line, cluster] >= MOSTLY:
        yield contrast, f"mostly {profile.lines[line]} ({value})"


def _with_value(name: str, value: str) -> str:
    """Such as "mass (3,585 g)" for a column called "mass (g)"."""
    parts = re.fullmatch(r"(.+) \(([^\d() ]{1,6})\)", name)
    return f"{parts[1]} ({value} {parts[2]})" if parts else f"{name} ({value})"
