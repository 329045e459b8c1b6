import csv
import datetime
import io
import tempfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import silhouette_samples

from kmeans_core import limits, read_table
from kmeans_core.analysis.labelled import labelled_rows
from kmeans_core.exports.spreadsheets import csv_bytes, xlsx_bytes
from tests.analysis.examples import analysed, read_text, sample_analysis, table_of

FORMULAS = [
    "=1+1",
    "+A1",
    "-2+3",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "-A1",
    "-1+cmd|' /C calc'!A0",
    "-1\n=2",
]
AMOUNTS = ["-5", "+5", "-1,054.98", "-7,4", "-1e-3", "-$5", "-0.39 %", "-3 m/s", "-", "-.5", "a=b"]
SHOP = (
    "id,cluster,price,change\n"
    '00123,old,"$1,054.98",-1.50\n'
    "00124,old,$990.00,-2.25\n"
    "00125,new,n/a,3.00\n"
    "00126,,$12.00,40.\n"
    "00127,new,$15.50,41.00\n"
)


def csv_rows(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def sheet_of(analysis):
    content = xlsx_bytes(labelled_rows(analysis), analysis.table)
    return openpyxl.load_workbook(io.BytesIO(content)).active


def test_every_row_comes_back_in_order():
    analysis = analysed(table_of({"x": [0, 1, np.nan, 10, 11]}), 2, ["x"]).renamed(["A", "B"])
    frame = pd.read_csv(io.BytesIO(csv_bytes(labelled_rows(analysis))))
    low, high = analysis.result.cluster[[0, 2]]
    np.testing.assert_array_equal(frame["x"], [0, 1, np.nan, 10, 11])
    np.testing.assert_array_equal(frame["cluster"] - 1, [low, low, np.nan, high, high])
    assert frame["cluster_name"].fillna("").tolist()[1:4] == ["AB"[low], "", "AB"[high]]


def test_distances_and_silhouettes_are_those_of_the_scaled_points():
    analysis = sample_analysis("penguins")
    points, result = analysis.prepared.points, analysis.result
    frame = labelled_rows(analysis).iloc[analysis.prepared.rows]
    assert np.square(frame["distance"]).sum() == pytest.approx(result.withinss)
    expected = silhouette_samples(points, result.cluster)
    np.testing.assert_allclose(frame["silhouette"], expected, atol=1e-5)


def test_a_single_cluster_has_no_silhouette():
    assert labelled_rows(sample_analysis("iris", k=1))["silhouette"].isna().all()


def test_a_csv_keeps_the_users_cells_and_their_own_cluster_column():
    analysis = analysed(read_text(SHOP), 2, ["price", "change"])
    rows = csv_rows(csv_bytes(labelled_rows(analysis), analysis.table))
    assert [row[:4] for row in rows] == csv_rows(SHOP.encode())
    assert rows[0][4:] == ["cluster_2", "cluster_name_2", "distance_2", "silhouette_2"]


def test_a_workbook_keeps_codes_as_text_and_numbers_as_numbers():
    rows = list(sheet_of(analysed(read_text(SHOP), 2, ["price", "change"])).values)
    assert rows[1][:4] == ("00123", "old", "$1,054.98", -1.5)
    assert rows[3] == ("00125", "new", "n/a", 3, None, None, None, None)
    assert rows[4][:4] == ("00126", None, "$12.00", 40)


def test_a_decimal_comma_file_goes_back_in_its_own_style():
    analysis = analysed(read_text("Größe;Preis\n1,5;-2,25\n1,7;-2,5\n9,5;7,75\n9,9;8,5\n"), 2)
    content = csv_bytes(labelled_rows(analysis), analysis.table)
    assert content.startswith(b"\xef\xbb\xbf")
    assert csv_rows(content, delimiter=";")[1][:2] == ["1,5", "-2,25"]
    again = read_table(io.BytesIO(content), name="again.csv").frame
    np.testing.assert_allclose(again["distance"], labelled_rows(analysis)["distance"])
    assert sheet_of(analysis)["B2"].value == -2.25


def test_dates_flags_and_long_numbers_survive_in_a_workbook():
    columns = {
        "x": [1.5, np.inf, 2.5],
        "day": pd.to_datetime(["2024-02-29 00:00", None, "2024-03-01 08:30"]),
        "flag": [True, False, True],
        "card": [4_000_000_000_000_000_001, 2, 3],
    }
    rows = list(sheet_of(analysed(table_of(columns), 2, ["x"])).values)
    assert rows[1][:4] == (1.5, datetime.datetime(2024, 2, 29), True, "4000000000000000001")
    assert rows[2][:2] == ("inf", None)


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_in_a_csv_is_made_text(text):
    assert csv_rows(csv_bytes(pd.DataFrame({text: [text, "-5"]}))) == [["'" + text]] * 2 + [["-5"]]


@pytest.mark.parametrize("text", [*AMOUNTS, 'two\nlines, "quoted"'])
def test_other_text_in_a_csv_is_untouched(text):
    assert csv_rows(csv_bytes(pd.DataFrame({"a": [text], "b": [-2.5]})))[1] == [text, "-2.5"]


def test_a_workbook_holds_no_formula_or_link():
    texts = [*FORMULAS, "{=A1}", "http://x.invalid", "<r><t>x</t></r>"]
    table = table_of({"=A1": texts, "x": np.arange(len(texts)) ** 2})
    sheet = sheet_of(analysed(table, 2, ["x"]).renamed(["=B1", "@C1"]))
    assert [cell.value for cell in sheet["A"]] == ["=A1", *texts]
    assert {cell.value for cell in sheet["D"][1:]} == {"=B1", "@C1"}
    assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet for cell in row)


def test_a_workbook_is_built_without_temporary_files(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "not there"))
    assert sheet_of(sample_analysis("iris")).max_row == 151


@pytest.mark.parametrize("limit", ["MAX_XLSX_ROWS", "MAX_XLSX_CELLS"])
def test_a_table_too_large_for_a_workbook_is_refused_not_cut(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 149)
    with pytest.raises(ValueError, match=r"149 \w+\. Use CSV"):
        sheet_of(sample_analysis("iris"))
