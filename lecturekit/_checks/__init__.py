"""Input checks: users' data in, clean arrays out, or an error that names the cause."""

from lecturekit._checks.arrays import Floats, Ints, as_array, check_same_length
from lecturekit._checks.labels import (
    as_labels,
    check_spelling,
    distinct_labels,
    encode_labels,
    positive_label,
    show_values,
)
from lecturekit._checks.numbers import as_numbers, as_probabilities, as_vector
from lecturekit._checks.parameters import (
    as_generator,
    check_choice,
    check_flag,
    check_integer,
    check_number,
)
from lecturekit._checks.tables import (
    as_class_names,
    as_names,
    as_table,
    column_name,
    column_names,
    default_names,
)
from lecturekit._checks.weights import as_weights, with_class_weight

__all__ = [
    "Floats",
    "Ints",
    "as_array",
    "as_class_names",
    "as_generator",
    "as_labels",
    "as_names",
    "as_numbers",
    "as_probabilities",
    "as_table",
    "as_vector",
    "as_weights",
    "check_choice",
    "check_flag",
    "check_integer",
    "check_number",
    "check_same_length",
    "check_spelling",
    "column_name",
    "column_names",
    "default_names",
    "distinct_labels",
    "encode_labels",
    "positive_label",
    "show_values",
    "with_class_weight",
]
