"""Imports run one way, and the core needs NumPy alone."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CORE = {"arrays", "checks", "algorithm", "selection"}
BELOW_ANALYSIS = CORE | {"tables", "limits"}
BELOW_CHARTS = BELOW_ANALYSIS | {"analysis"}
MAY_IMPORT = {
    "limits": set(),
    "arrays": set(),
    "checks": {"arrays"},
    "algorithm": {"arrays", "checks"},
    "selection": CORE | {"limits"},
    "tables": {"arrays", "algorithm", "limits"},
    "analysis": BELOW_ANALYSIS,
    "charts": BELOW_CHARTS,
    "player": BELOW_CHARTS | {"charts"},
    "exports": BELOW_CHARTS | {"charts", "player"},
    "lessons": BELOW_CHARTS | {"charts", "player"},
    "notebook": BELOW_CHARTS | {"player"},
    "static_site": BELOW_CHARTS | {"charts", "player", "lessons"},
}
SOURCES = sorted((ROOT / "kmeans_core").rglob("*.py"))


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "Use absolute imports, so that this check can follow them."
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_imports_run_one_way(path):
    layer = path.relative_to(ROOT).parts[1].removesuffix(".py")
    for top, *rest in imports_of(path):
        assert top not in {"streamlit", "pages", "scipy", "sklearn"}
        assert top != "plotly" or layer in {"charts", "exports", "lessons"}
        if top == "kmeans_core" and layer in MAY_IMPORT:
            assert rest[0] in MAY_IMPORT[layer] | {layer}
        elif layer in CORE:
            assert top == "numpy" or top in sys.stdlib_module_names


def test_only_the_algorithm_knows_its_own_machinery():
    for path in [*SOURCES, *(ROOT / "pages").rglob("*.py")]:
        if "algorithm" not in path.relative_to(ROOT).parts:
            used = {name for parts in imports_of(path) if "algorithm" in parts for name in parts}
            assert not used & {"fast", "refine", "repairs", "Points", "Runs", "Starts"}, path


@pytest.mark.parametrize("folder", ["algorithm", "selection", "player"])
def test_it_loads_numpy_alone(folder):
    files = (
        path.relative_to(ROOT).with_suffix("") for path in SOURCES if folder in path.parts[-4:]
    )
    modules = ", ".join(".".join(path.parts) for path in files)
    program = (
        f"import sys; before = set(sys.modules); import {modules};"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    outside = {name for name in loaded if name not in sys.stdlib_module_names}
    assert {name for name in outside if "cython" not in name} == {"kmeans_core", "numpy"}
