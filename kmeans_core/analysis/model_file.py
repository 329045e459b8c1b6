"""A model as JSON, as docs/model-format.md describes. Nothing in a file is trusted unchecked."""

import json
from dataclasses import asdict
from typing import Any, get_args

import numpy as np

from kmeans_core import limits
from kmeans_core.analysis.model import Model
from kmeans_core.analysis.names import checked_names
from kmeans_core.tables.coding import LARGEST_VALUE, Coding, Feature, Kind
from kmeans_core.tables.options import DateOrder, Format
from kmeans_core.tables.preparation import MISSING
from kmeans_core.tables.prepare import check_width
from kmeans_core.tables.reshaping import Reshaping

FORMAT = "kmeans-lab-model"
VERSION = 2


def model_json(model: Model) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "missing": model.missing,
        "features": [_feature_fields(feature) for feature in model.coding.features],
        "clusters": [
            {"name": name, "centroid": centroid}
            for name, centroid in zip(model.names, model.centroids.tolist(), strict=True)
        ],
        "reach": model.reach,
    }
    if model.reshaping:
        document["reshaping"] = {name: it for name, it in asdict(model.reshaping).items() if it}
    content = (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()
    read_model(content)  # a model that is past a limit fails today, not next month
    return content


def read_model(content: bytes) -> Model:
    document = _document(content)
    features = _items(document.get("features"), "features", limits.MAX_COLUMNS)
    coding = Coding(
        tuple(_feature(_object(fields, "features"), document["version"]) for fields in features)
    )
    if len({feature.name for feature in coding.features}) < len(features):
        raise _damaged("features", "columns with different names")
    check_width(coding, rows=1)

    clusters = _items(document.get("clusters"), "clusters", limits.MAX_K)
    names = [_text(_object(cluster, "clusters").get("name"), "name") for cluster in clusters]
    centroids = [_centroid(cluster.get("centroid"), len(coding.columns)) for cluster in clusters]
    return Model(
        coding,
        _one_of(document.get("missing"), "missing", MISSING),
        checked_names(names, len(names)),
        np.array(centroids),
        _number(document.get("reach"), "reach", least=0, most=LARGEST_VALUE * limits.MAX_COLUMNS),
        _reshaping(document["reshaping"]) if "reshaping" in document else None,
    )


def _feature_fields(feature: Feature) -> dict[str, Any]:
    coded_by = ["categories"] if feature.kind == "category" else ["log", "centre", "spread"]
    fields = {field: getattr(feature, field) for field in ["name", "kind", "fill", *coded_by]}
    read = asdict(feature.format or Format())
    return fields | {field: value for field, value in read.items() if value}


def _document(content: bytes) -> dict[str, Any]:
    if len(content) > limits.MAX_MODEL_BYTES:
        raise ValueError(f"A model file can have at most {limits.MAX_MODEL_BYTES // 2**20} MB.")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("This is not a K-Means Lab model: it is not valid JSON.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError("This JSON file is not a K-Means Lab model.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("version", f"from 1 to {VERSION}")
    if version > VERSION:
        raise ValueError("This model was saved by a newer K-Means Lab. Upgrade to use it.")
    return document


def _feature(fields: dict[str, Any], version: int) -> Feature:
    name = _text(fields.get("name"), "name")
    kind = _one_of(fields.get("kind"), "kind", get_args(Kind))
    if kind == "category":
        listed = _items(fields.get("categories"), "categories", limits.MAX_CATEGORIES)
        categories = tuple(_text(category, "categories") for category in listed)
        if len(set(categories)) < len(categories) or fields.get("fill") not in categories:
            raise _damaged("categories", "different values, with “fill” among them")
        return Feature(name, kind, fields["fill"], categories=categories)
    if not isinstance(fields.get("log"), bool):
        raise _damaged("log", "true or false")
    spread = _number(fields.get("spread"), "spread", least=0, most=2 * LARGEST_VALUE)
    if spread == 0:
        raise _damaged("spread", "more than 0")
    fill, centre = _number(fields.get("fill"), "fill"), _number(fields.get("centre"), "centre")
    read = _format(fields) if version > 1 else None
    return Feature(name, kind, fill, fields["log"], centre, spread, format=read)


def _format(fields: dict[str, Any]) -> Format:
    answers, codes = (
        _items(fields[field], field, limits.MAX_CATEGORIES) if field in fields else []
        for field in ("answers", "missing_codes")
    )
    order = fields.get("date_order")
    return Format(
        _text(fields.get("unit", ""), "unit"),
        tuple(_text(answer, "answers") for answer in answers),
        tuple(_number(code, "missing_codes") for code in codes),
        None if order is None else _one_of(order, "date_order", get_args(DateOrder)),
    )


def _reshaping(fields: Any) -> Reshaping:
    if not isinstance(fields, dict):
        raise _damaged("reshaping", "an object")
    given: dict[str, Any] = {"transpose": fields.get("transpose") is True}
    for field in fields.keys() & {"group_by", "count", "last_date"}:
        given[field] = _text(fields[field], field)
    for field in fields.keys() & {"sums", "means"}:
        amounts = _items(fields[field], field, limits.MAX_COLUMNS)
        given[field] = [[_text(name, field) for name in _items(one, field, 2)] for one in amounts]
    if "date_order" in fields:
        given["date_order"] = _one_of(fields["date_order"], "date_order", get_args(DateOrder))
    return Reshaping(**given)


def _centroid(value: Any, width: int) -> list[float]:
    if not isinstance(value, list) or len(value) != width:
        raise _damaged("centroid", f"a list with one number for each column, {width} in all")
    return [_number(number, "centroid") for number in value]


def _object(value: Any, field: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _damaged(field, "a list of objects")
    return value


def _items(value: Any, field: str, most: int) -> list[Any]:
    if not isinstance(value, list) or not 1 <= len(value) <= most:
        raise _damaged(field, f"a list of 1 to {most:,} items")
    return value


def _text(value: Any, field: str) -> str:
    is_text = isinstance(value, str) and len(value) <= limits.MAX_MODEL_TEXT
    # JSON can spell half of a surrogate pair, which no file or page could then hold.
    if not is_text or value.encode(errors="replace").decode() != value:
        raise _damaged(field, f"text of at most {limits.MAX_MODEL_TEXT:,} characters")
    return str(value)


def _number(
    value: Any, field: str, least: float = -LARGEST_VALUE, most: float = LARGEST_VALUE
) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise _damaged(field, f"a number from {least:g} to {most:g}")
    return float(value)


def _one_of(value: Any, field: str, choices: tuple[str, ...]) -> Any:
    if value not in choices:
        raise _damaged(field, f"one of {', '.join(choices)}")
    return value


def _damaged(field: str, expected: str) -> ValueError:
    return ValueError(f"The model file cannot be used: “{field}” must be {expected}.")
