import numpy as np
import pandas as pd
import pytest

from kmeans_core import limits
from kmeans_core.tables.reshaping import Reshaping, reshape
from kmeans_core.tables.reshaping_hints import suggested_reshaping
from kmeans_core.tables.row_names import row_titles
from kmeans_core.tables.sample_catalogue import SAMPLES
from kmeans_core.tables.samples import load_sample
from tests.analysis.examples import genes, order_lines, read_text
from tests.tables.saving import read

TRANSPOSE = Reshaping(transpose=True)


def test_order_lines_give_recency_frequency_and_spend_as_pandas_does():
    lines = order_lines().astype({"CustomerID": "Int64"})
    lines.loc[:5, "CustomerID"] = pd.NA
    source = read_text(lines.to_csv(index=False))
    table = reshape(source, suggested_reshaping(source))
    assert table.features == ["Invoice count", "Days since last", "Total spend"]
    assert "Left out 6 rows of the file, for no “CustomerID”." in table.notes

    days = pd.to_datetime(lines["InvoiceDate"]).dt.normalize()
    by = lines.assign(spend=lines["Quantity"] * lines["UnitPrice"], ago=(days.max() - days).dt.days)
    wanted = by.groupby("CustomerID", sort=False).agg(
        {"InvoiceNo": "nunique", "ago": "min", "spend": "sum", "Country": "first"}
    )
    assert table.frame["CustomerID"].tolist() == wanted.index.astype(str).tolist()
    assert table.frame["Country"].tolist() == wanted.pop("Country").tolist()
    np.testing.assert_allclose(table.frame[table.features], wanted.astype(float))
    assert (table.frame["Total spend"] == table.frame["Total spend"].round(2)).all()


def test_a_gap_is_no_zero_in_a_total_or_a_mean():
    source = read_text("shop,sold\nA,1.5\nA,\nB,\nA,2.5\nC,7\n")
    table = reshape(source, Reshaping(group_by="shop", sums=[["sold"]], means=[["sold"]]))
    np.testing.assert_array_equal(
        table.frame.iloc[:, 1:], [[3, 4, 2], [1, np.nan, np.nan], [1, 7, 7]]
    )


def test_transposing_keeps_every_number_and_names_what_it_drops(monkeypatch):
    frame = genes().assign(remark="x")
    frame.loc[1, "gene"], frame.loc[2, "gene"] = "g0", "Sample"
    source = read_text(frame.to_csv(index=False))
    table = reshape(source, suggested_reshaping(source))
    assert table.frame.columns[:4].tolist() == ["Sample", "g0", "g0 (2)", "Sample (2)"]
    np.testing.assert_allclose(table.frame[table.features], frame.iloc[:, 1:9].T)
    assert "“remark”" in table.notes[-1]
    monkeypatch.setattr(limits, "MAX_COLUMNS", 60)
    with pytest.raises(ValueError, match="61 columns"):
        reshape(source, Reshaping(transpose=True))


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_ordinary_table_is_left_as_it_is(sample):
    assert suggested_reshaping(load_sample(sample)) is None


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Year", [2000, 2001, 2003, 2004, 2008, 2009]),
        ("Wavelength", [400, 410, 420, 430, 440, 450]),
        ("Month", [f"2021-0{month}" for month in range(1, 7)]),
    ],
)
def test_a_column_that_the_series_run_along_names_the_columns_and_is_no_sample(name, cells):
    series = {"a": [1, 2, 4, 8, 9, 13], "b": [7, 5, 6, 2, 3, 1], "c": [3, 3, 8, 1, 4, 2]}
    table = reshape(read_text(pd.DataFrame({name: cells} | series).to_csv(index=False)), TRANSPOSE)
    assert table.frame["Sample"].tolist() == list(series)
    assert table.features == list(map(str, cells))
    plain = reshape(read_text(pd.DataFrame(series).to_csv(index=False)), TRANSPOSE)
    assert plain.frame["Sample"].tolist() == list(series)


@pytest.mark.parametrize("keys", [["North", "South"], [2003, 2004]])
def test_groups_are_named_by_their_key_and_keep_the_order_of_their_dates(keys):
    frame = pd.DataFrame({"Year": keys * 3, "joined": ["09/01/2021", "02/01/2021"] * 3, "x": 1.5})
    source = read(frame.to_csv(index=False), date_order="month-first")
    table = reshape(source, Reshaping(group_by="Year"))
    assert row_titles(table, np.arange(2)) == list(map(str, keys))
    assert table.format_of("joined").date_order == "month-first"
