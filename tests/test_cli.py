import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kmeans_core import cli
from kmeans_core.cli import serve
from kmeans_core.exports import spreadsheets
from kmeans_core.tables.prepare import MISSING, SCALINGS
from kmeans_core.tables.samples import load_sample
from tests.analysis.examples import customers

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    customers().to_csv("shop.csv", index=False)


@pytest.fixture
def run(capsys):
    def command(line, *more, status=0):
        assert cli.main([*line.split(), *more]) == status
        return capsys.readouterr()

    return command


def test_iris_gives_the_reference_result(run):
    load_sample("iris").frame.to_csv("iris.csv", index=False)
    found = json.loads(run("cluster iris.csv -k 3 --scaling none --json").out)
    assert list(found) == ["rows", "rows_used", "features", "k", "sizes", "centroids", "withinss"]
    assert found["withinss"] == pytest.approx(78.851441426146)
    setosa = found["centroids"][found["sizes"].index(50)]
    assert setosa == pytest.approx([5.006, 3.428, 1.462, 0.246])


def test_a_row_with_a_gap_is_reported_and_still_written(run):
    Path("gap.csv").write_text("x\n0\n1\nNaN\n10\n11\n")
    out, err = run("cluster gap.csv -k 2 --json -o out.csv")
    found = json.loads(out)
    assert (found["rows"], found["rows_used"]) == (5, 4)
    assert sorted(np.ravel(found["centroids"])) == pytest.approx([0.5, 10.5])
    assert "Left out 1 of 5 rows" in err
    assert pd.read_csv("out.csv")["cluster"].isna().tolist() == [False, False, True, False, False]


def test_without_k_the_verdict_goes_to_standard_error(run):
    out, err = run("cluster shop.csv --json")
    assert json.loads(out)["k"] == 3
    assert "3" in err.split("Not clustered")[-1]


@pytest.mark.parametrize("k", ["", "-k 4"])
def test_a_table_with_no_gap_is_still_cut_and_says_so(run, k):
    pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3))).add_prefix("x").to_csv("lump.csv")
    _, err = run(f"cluster lump.csv -o out.csv --report r.html {k}")
    assert pd.read_csv("out.csv")["cluster"].nunique() > 1
    assert "No gap was found" in err
    assert Path("r.html").read_text(encoding="utf-8").count("No gap was found") == 1


def test_names_follow_into_every_file_and_the_next_month(run):
    out, _ = run("cluster shop.csv -k 3 --names A B C -o a.xlsx --report r.html --model m.json")
    assert "B: 30 rows (33%)." in out
    assert "<th>B</th>" in Path("r.html").read_text(encoding="utf-8")

    customers(12, seed=3).iloc[:, ::-1].to_csv("next.csv", index=False)
    assert json.loads(run("assign m.json next.csv -o b.csv --json").out)["sizes"] == [4, 4, 4]
    first, later = (
        pd.read_excel("a.xlsx", dtype=str, engine="openpyxl"),
        pd.read_csv("b.csv", dtype=str),
    )
    shared = ["id", "cluster", "cluster_name"]
    assert later[shared].to_dict() == first[shared][:12].to_dict()


def test_columns_can_be_chosen_or_excluded(run):
    chosen = json.loads(run("cluster shop.csv -k 2 --json --columns visits plan --log").out)
    assert chosen["features"] == ["visits", "plan = basic", "plan = pro", "plan = team"]
    rest = json.loads(run("cluster shop.csv -k 2 --json --exclude visits").out)
    assert rest["features"] == ["spend"]


def test_reading_can_be_overridden(run):
    Path("odd.txt").write_text("a\tb\n1,250\t7,500\n2,250\t9,500\n")
    line = r"cluster odd.txt -k 1 --json --separator \t --header-row 1 --encoding utf-8 --decimal"
    assert json.loads(run(line, ",").out)["centroids"] == [pytest.approx([1.75, 8.5])]
    assert json.loads(run(line, ".").out)["centroids"] == [pytest.approx([1750, 8500])]


@pytest.mark.parametrize(
    ("option", "value"),
    [*(("--scaling", s) for s in SCALINGS), *(("--missing", m) for m in MISSING)],
)
def test_every_preparation_is_offered(run, option, value):
    assert json.loads(run("cluster shop.csv -k 3 --json", option, value).out)["sizes"] == [30] * 3


def test_fit_options_reach_the_fit(run):
    line = "cluster shop.csv -k 9 --json --init random --nstart 1 --maxiter 1 --no-refine --seed"
    first, again, other = (run(line, seed) for seed in "112")
    assert first.out == again.out != other.out
    assert "before it converged" in first.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cluster absent.csv", "absent.csv"),
        ("cluster shop.csv -k 0", "K"),
        ("cluster shop.csv -k 95", "90"),
        ("cluster shop.csv --columns nope", "no column called “nope”"),
        ("cluster shop.csv --exclude nope", "no column called “nope”"),
        ("cluster shop.csv -k 3 --names A B", "give 3 names"),
        ("cluster shop.csv -o shop.csv", "would be overwritten"),
        ("cluster shop.csv --report ./shop.csv", "would be overwritten"),
        ("cluster shop.csv -o a --model a", "a file of its own"),
        ("cluster shop.csv -o absent/a.csv", "no folder"),
        ("cluster shop.csv -o a.ods", ".csv or .xlsx"),
        ("assign shop.csv shop.csv", "not a K-Means Lab model"),
    ],
)
def test_an_error_is_a_sentence_and_writes_nothing(run, line, cause):
    before = Path("shop.csv").read_bytes()
    out, err = run(line, status=1)
    last = err.splitlines()[-1]
    assert last.startswith("kmeans-lab: ")
    assert cause in last
    assert (out, list(Path().iterdir())) == ("", [Path("shop.csv")])
    assert Path("shop.csv").read_bytes() == before


@pytest.mark.parametrize("mishap", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_an_output_that_cannot_be_finished_leaves_the_old_file(run, monkeypatch, mishap):
    def write_some(file, *_):
        file.write(b"half")
        raise mishap

    Path("out.csv").write_text("good")
    monkeypatch.setattr(spreadsheets, "write_csv", write_some)
    is_full = isinstance(mishap, OSError)
    _, err = run("cluster shop.csv -k 3 -o out.csv", status=1 if is_full else 130)
    assert ("Cannot write “out.csv”: No space left" in err) == is_full
    assert sorted(map(str, Path().iterdir())) == ["out.csv", "shop.csv"]
    assert Path("out.csv").read_text() == "good"


def test_what_was_in_doubt_can_be_settled(run):
    Path("s.csv").write_text("a,b\nlow,-200\nhigh,-200\nhigh,5\nhigh,7\n")
    found = json.loads(run("cluster s.csv -k 1 --json --answers low high --missing-codes").out)
    assert found["centroids"] == [pytest.approx([1.75, -97])]


def test_text_from_a_file_cannot_steer_the_terminal(run):
    customers().rename(columns={"spend": "a\x1b[2Jb"}).to_csv("odd.csv", index=False)
    assert "\x1b" not in "".join(run("cluster odd.csv -k 3"))
    assert "\x1b" not in "".join(run("cluster odd.csv --columns nope", status=1))


@pytest.mark.parametrize(
    ("line", "passed"),
    [("", ""), ("app", ""), ("app --room x -h", "--room x -h"), ("--room x", "--room x")],
)
def test_the_app_gets_its_arguments_untouched(monkeypatch, line, passed):
    calls = []
    monkeypatch.setattr(serve, "serve", lambda arguments: calls.append(arguments) or 7)
    assert cli.main(line.split()) == 7
    assert calls == [passed.split()]


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "kmeans_core", "cluster", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "--report" in done.stdout
    assert not any(name in done.stderr for name in ("pandas", "plotly", "streamlit"))


def test_the_search_for_k_goes_past_ten_where_it_must(run):
    corners = 30 * np.eye(14).repeat(20, axis=0)
    points = corners + np.random.default_rng(0).normal(size=corners.shape)
    pd.DataFrame(points).add_prefix("x").to_csv("many.csv", index=False)
    assert json.loads(run("cluster many.csv --json").out)["k"] == 14
