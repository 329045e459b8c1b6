"""Signs that a table's rows are not yet the things to cluster, and a first guess at the remedy."""

import re
from itertools import product

import pandas as pd

from kmeans_core.tables.reshaping import Amount, Reshaping, is_spend
from kmeans_core.tables.roles import words_of
from kmeans_core.tables.row_names import name_column
from kmeans_core.tables.table import Table, check_names

LEAST_GROUPS = 20
MOST_AMOUNTS = 12  # that are offered, and multiplied in pairs

_PERSON = r".*\b(customer|cust|client|user|member|account|patient|subject|student|person)\b.*"
_PLACE = r".*(code|zip|fips|plz)\b.*"
_MEASURED = r".*\b(genes?|probes?|transcript|protein|metabolite|otu|feature|variable|id ref)\b.*"
_SAMPLE = r"(s|gsm|sample|patient|subject|cell) \d+"


def suggested_reshaping(table: Table) -> Reshaping | None:
    if _has_samples_in_columns(table):
        return Reshaping(transpose=True)
    keys = [key for key in repeating_identifiers(table) if not re.fullmatch(_PLACE, words_of(key))]
    return suggested_grouping(table, keys[0]) if keys else None


def repeating_identifiers(table: Table) -> list[str]:
    """People first, then the coarsest: customers before their invoices."""
    found = {}
    for name, why in table.left_out.items():
        is_person = bool(re.fullmatch(_PERSON, words_of(name)))
        is_named_so = is_person or words_of(name).endswith((" id", " no"))
        if why == "an identifier" or (is_named_so and why in ("names or other text", "a category")):
            distinct = table.frame[name].nunique()
            if LEAST_GROUPS <= distinct <= 0.8 * table.frame[name].count():
                found[name] = not is_person, distinct
    return sorted(found, key=found.__getitem__)


def suggested_grouping(table: Table, key: str) -> Reshaping:
    """How often, how lately and how much."""
    check_names(table, [key])
    within = (name for name in repeating_identifiers(table) if _lies_within(table.frame, name, key))
    spend = tuple(amount for amount in amounts_of(table) if is_spend(amount))[:1]
    means = tuple((name,) for name in table.features if name != key and not spend)
    date = next(iter(date_columns(table)), None)
    return Reshaping(False, key, next(within, None), date, spend, means)


def amounts_of(table: Table) -> list[Amount]:
    """Each measurement, and the product of each pair of the first few."""
    few = list(enumerate(table.features[:MOST_AMOUNTS]))
    pairs = [(one, other) for (i, one), (j, other) in product(few, few) if i < j]
    return [*((name,) for name in table.features), *pairs]


def date_columns(table: Table) -> list[str]:
    dates = (name for name, why in table.left_out.items() if why == "dates or times")
    return [name for name in dates if table.frame[name].dtype.kind not in "iufm"]


def _lies_within(frame: pd.DataFrame, inner: str, key: str) -> bool:
    """Whether each `inner`, such as an invoice, belongs to one `key`, which may have several."""
    if inner == key:
        return False
    pairs = frame[[inner, key]].dropna().drop_duplicates()
    return pairs[inner].is_unique and not pairs[key].is_unique


def _has_samples_in_columns(table: Table) -> bool:
    label = name_column(table)
    if not label or not 4 <= len(table.features) < len(table.frame):
        return False
    are_numbered_samples = all(re.fullmatch(_SAMPLE, words_of(name)) for name in table.features)
    return are_numbered_samples or bool(re.fullmatch(_MEASURED, words_of(label)))
