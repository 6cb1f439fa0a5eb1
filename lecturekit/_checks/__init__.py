"""Input checks: users' data in, clean arrays out, or an error that names the cause."""

from lecturekit._checks.arguments import (
    as_generator,
    both_or_neither,
    check_choice,
    check_flag,
    check_integer,
    check_number,
    no_such_parameter,
    warn,
    with_advice,
)
from lecturekit._checks.labels import (
    Ranking,
    as_labels,
    as_ranking,
    as_scores,
    as_weights,
    check_spelling,
    distinct_labels,
    encode_labels,
    has_evident_positive,
    positive_label,
    show_values,
    with_class_weight,
)
from lecturekit._checks.numbers import (
    Floats,
    Ints,
    as_array,
    as_class_names,
    as_names,
    as_numbers,
    as_probabilities,
    as_table,
    as_vector,
    check_same_length,
    column_name,
    column_names,
    default_names,
    heading_names,
    headings,
)
