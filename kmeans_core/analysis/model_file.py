"""A model as JSON, as docs/model-format.md describes. Nothing in a file is trusted unchecked."""

import json
from dataclasses import asdict
from typing import Annotated, Any, Literal

import numpy as np
import pydantic
from pydantic import Field

from kmeans_core import limits
from kmeans_core.analysis.model import Model
from kmeans_core.analysis.names import checked_names
from kmeans_core.tables.coding import Coding, Feature
from kmeans_core.tables.options import DateOrder, Format
from kmeans_core.tables.preparation import Missing
from kmeans_core.tables.prepare import check_width
from kmeans_core.tables.reshaping import Reshaping

FORMAT = "kmeans-lab-model"
VERSION = 2

Text = Annotated[str, Field(strict=True, max_length=limits.MAX_MODEL_TEXT)]
Number = Annotated[float, Field(strict=True, ge=-limits.MAX_VALUE, le=limits.MAX_VALUE)]
Texts = Annotated[tuple[Text, ...], Field(max_length=limits.MAX_CATEGORIES, fail_fast=True)]
Amounts = Annotated[tuple[Texts, ...], Field(max_length=limits.MAX_COLUMNS, fail_fast=True)]


class SavedCategory(pydantic.BaseModel):
    name: Text
    kind: Literal["category"]
    fill: Text
    categories: Texts


class SavedNumber(pydantic.BaseModel):
    name: Text
    kind: Literal["number", "date"]
    fill: Number
    log: pydantic.StrictBool
    centre: Number
    spread: float = Field(strict=True, gt=0, le=2 * limits.MAX_VALUE)
    unit: Text = ""
    answers: Texts = ()
    missing_codes: tuple[Number, ...] = Field((), max_length=limits.MAX_CATEGORIES, fail_fast=True)
    date_order: DateOrder | None = None
    span: tuple[Number, Number] | None = None


class SavedCluster(pydantic.BaseModel):
    name: Text
    centroid: list[Number] = Field(fail_fast=True)


class SavedReshaping(pydantic.BaseModel):
    transpose: pydantic.StrictBool = False
    group_by: Text | None = None
    count: Text | None = None
    last_date: Text | None = None
    sums: Amounts = ()
    means: Amounts = ()
    date_order: DateOrder | None = None


class Saved(pydantic.BaseModel):
    version: int = Field(strict=True, ge=1)
    missing: Missing
    features: list[Annotated[SavedCategory | SavedNumber, Field(discriminator="kind")]] = Field(
        min_length=1, max_length=limits.MAX_COLUMNS, fail_fast=True
    )
    clusters: list[SavedCluster] = Field(min_length=1, max_length=limits.MAX_K, fail_fast=True)
    reach: float = Field(strict=True, ge=0, le=limits.MAX_VALUE * limits.MAX_COLUMNS)
    reshaping: SavedReshaping | None = None
    amounts: list[SavedNumber] = Field([], max_length=limits.MAX_COLUMNS, fail_fast=True)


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
    if model.amounts:
        document["amounts"] = [_feature_fields(feature) for feature in model.amounts]
    content = (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()
    read_model(content)  # a model that is past a limit fails today, not next month
    return content


def read_model(content: bytes) -> Model:
    try:
        saved = Saved.model_validate(_document(content))
    except pydantic.ValidationError as error:
        raise _explained(error) from None
    coding = Coding(tuple(_feature(one, saved.version) for one in saved.features))
    if len({feature.name for feature in coding.features}) < len(coding.features):
        raise _damaged("features", "its columns must have different names")
    check_width(coding, rows=1)
    if {len(cluster.centroid) for cluster in saved.clusters} != {width := len(coding.columns)}:
        raise _damaged("centroid", f"it must have one number for each column, {width} in all")
    return Model(
        coding,
        saved.missing,
        checked_names([cluster.name for cluster in saved.clusters], len(saved.clusters)),
        np.array([cluster.centroid for cluster in saved.clusters]),
        saved.reach,
        Reshaping(**dict(saved.reshaping)) if saved.reshaping else None,
        tuple(_feature(one, saved.version) for one in saved.amounts),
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
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise ValueError("This model was saved by a newer K-Means Lab. Upgrade to use it.")
    return document


def _feature(saved: SavedCategory | SavedNumber, version: int) -> Feature:
    if isinstance(saved, SavedNumber):
        read = Format(saved.unit, saved.answers, saved.missing_codes, saved.date_order, saved.span)
        coded_by = saved.fill, saved.log, saved.centre, saved.spread
        return Feature(saved.name, saved.kind, *coded_by, format=read if version > 1 else None)
    if len(set(saved.categories)) < len(saved.categories) or saved.fill not in saved.categories:
        raise _damaged("categories", "they must all differ, and have “fill” among them")
    return Feature(**dict(saved))


def _explained(error: pydantic.ValidationError) -> ValueError:
    """Pydantic's own sentence, unless it would repeat the file's text or a hundred digits."""
    first = error.errors()[0]
    field = next(step for step in reversed(first["loc"]) if isinstance(step, str))
    if first["type"].startswith("union_tag"):
        return _damaged("kind", "it must be number, date or category")
    is_range = first["type"].startswith(("less_than", "greater_than"))
    why = first["msg"].lower().replace(" after validation", "")
    return _damaged(field, "the number is out of range" if is_range else why)


def _damaged(field: str, why: str) -> ValueError:
    return ValueError(f"The model file cannot be used. In “{field}”, {why}.")
