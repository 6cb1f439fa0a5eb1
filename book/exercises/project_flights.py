"""The project's test flights, with their outcomes and the baselines' scores."""

import csv
import gzip
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lecturekit.language import N_

from .draws import Floats, Ints

TRAIN, TEST, ANSWERS = (
    Path(__file__).with_name(f"project_{name}.csv.gz") for name in ("train", "test", "answers")
)


class Flights(NamedTuple):
    columns: dict[str, Any]
    labels: Ints
    # Counted from the first; and the time of day.
    days: Ints
    hours: Floats
    baselines: dict[str, Floats]


@cache
def hidden_flights() -> Flights:
    columns, answers = _read(TEST), _read(ANSWERS)
    departure = columns["departure"].astype("datetime64[m]")
    date = departure.astype("datetime64[D]")
    days, hours = (date - date[0]).astype(int), (departure - date).astype(float) / 60
    baselines = {
        N_("The clock"): hours,
        N_("Logistic regression"): answers["logistic"],
        N_("Boosting"): answers["boosting"],
    }
    return Flights(columns, answers["delayed"].astype(int), days, hours, baselines)


def _read(path: Path) -> dict[str, Any]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        cells = {name: column for name, *column in zip(*csv.reader(file), strict=True)}
    columns = {}
    for name, column in cells.items():
        try:
            columns[name] = np.array([float(cell or "nan") for cell in column])
        except ValueError:
            columns[name] = np.array(column)
    return columns


def ranks(values: Any) -> Floats:
    """Centred on 0. Equal values share a rank, and missing ones come last."""
    _distinct, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(values) - 0.5)[place]
