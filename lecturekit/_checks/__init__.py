"""Input checks: users' data in, clean arrays out, or an error that names the cause."""

from lecturekit._checks.advice import no_such_parameter, warn, with_advice
from lecturekit._checks.arrays import Floats, Ints, as_array, check_same_length
from lecturekit._checks.labels import (
    MANY_CLASSES,
    as_labels,
    check_spelling,
    distinct_labels,
    encode_labels,
    has_evident_positive,
    positive_label,
    show_values,
)
from lecturekit._checks.numbers import as_numbers, as_probabilities, as_vector
from lecturekit._checks.parameters import (
    as_generator,
    both_or_neither,
    check_choice,
    check_flag,
    check_integer,
    check_number,
)
from lecturekit._checks.scores import Ranking, as_ranking, as_scores
from lecturekit._checks.tables import (
    as_class_names,
    as_names,
    as_table,
    column_name,
    column_names,
    default_names,
    heading_names,
    headings,
)
from lecturekit._checks.weights import as_weights, with_class_weight

__all__ = [
    "MANY_CLASSES",
    "Floats",
    "Ints",
    "Ranking",
    "as_array",
    "as_class_names",
    "as_generator",
    "as_labels",
    "as_names",
    "as_numbers",
    "as_probabilities",
    "as_ranking",
    "as_scores",
    "as_table",
    "as_vector",
    "as_weights",
    "both_or_neither",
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
    "has_evident_positive",
    "heading_names",
    "headings",
    "no_such_parameter",
    "positive_label",
    "show_values",
    "warn",
    "with_advice",
    "with_class_weight",
]
