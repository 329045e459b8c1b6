"""Profiles in plain words and readable numbers."""

import math
import re

import numpy as np

from kmeans_core.analysis.profiles import Profile
from kmeans_core.tables.coding import Floats
from kmeans_core.tables.reading.spelling import UNIT

# In standard deviations from the overall mean.
SLIGHT = 0.15
NOTABLE = 0.4
EXTREME = 1.5

MOSTLY = 0.6
MOST_TRAITS = 3


def describe(profiles: list[Profile], cluster: int) -> str:
    """One line on what sets a cluster apart, such as "High income (86.5), low age (25.3)"."""
    if profiles[0].means.shape[1] == 1:
        return "Every row is in this one cluster."
    clustered = [profile for profile in profiles if profile.clustered]
    # A cluster that holds most rows cannot be far from their mean, so it gets a lower bar.
    inside = _traits(clustered, cluster, NOTABLE) or _traits(clustered, cluster, SLIGHT)
    outside = _traits([p for p in profiles if not p.clustered], cluster, NOTABLE, most=1)
    line = inside or "near the average in every clustered column"
    return f"{line[0].upper()}{line[1:]}." + (f" Also {outside}." if outside else "")


def formatted_means(profile: Profile, line: int) -> list[str]:
    """A line's value in each cluster and then overall, all with the same number of decimals."""
    values = np.append(profile.means[line], profile.overall[line])
    if profile.kind in ("category", "flag"):
        return ["–" if np.isnan(share) else f"{share:z.0%}" for share in values]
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


def _traits(profiles: list[Profile], cluster: int, least: float, most: int = MOST_TRAITS) -> str:
    """Words for the few columns in which this cluster stands out most."""
    found = []
    for profile in profiles:
        line = int(np.nan_to_num(profile.means[:, cluster]).argmax())  # the commonest category
        contrast = float(profile.contrast[line, cluster])
        is_typical = contrast > 0 and profile.means[line, cluster] >= MOSTLY
        if abs(contrast) >= least and (profile.kind != "category" or is_typical):
            found.append((abs(contrast), profile, line))
    strongest = sorted(found, key=lambda trait: -trait[0])[:most]
    return ", ".join(_words(profile, line, cluster) for _, profile, line in strongest)


def _words(profile: Profile, line: int, cluster: int) -> str:
    value, contrast = formatted_means(profile, line)[cluster], profile.contrast[line, cluster]
    if profile.kind == "category":
        return f"mostly {profile.lines[line]} ({value})"
    if profile.kind == "flag":
        return f"{'more' if contrast > 0 else 'less'} often {profile.name} ({value})"
    below, above = ("early", "late") if profile.kind == "date" else ("low", "high")
    degree = "very " if abs(contrast) >= EXTREME else "slightly " if abs(contrast) < NOTABLE else ""
    return f"{degree}{above if contrast > 0 else below} {_with_value(profile.name, value)}"


def _with_value(name: str, value: str) -> str:
    """Such as "mass (3,585 g)" for a column called "mass (g)"."""
    parts = re.fullmatch(r"(.+) \(([^\d() ]{1,6})\)", name)
    if parts and (not parts[2].isalpha() or re.fullmatch(UNIT, parts[2])):  # not "pay (net)"
        return f"{parts[1]} ({value} {parts[2]})"
    return f"“{name}” ({value})" if name[:1].isdigit() else f"{name} ({value})"
