"""The personal problems: each solver, typed into a handout, against drawn data."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from lecturekit._inpage import names_in
from lecturekit.classroom.recorder import as_code
from lecturekit.classroom.roster import MOST_STUDENTS
from lecturekit.exercises._judge import judge_calculation
from lecturekit.exercises.engine import arrays, judge_parts
from tests.exercises.drawn import PROBLEMS, drawn
from tools.pages import source
from tools.pages.translation import in_language
from tools.pages.values import practice_namespace, run_quietly

WRITTEN = {
    block.id.removeprefix("exercise-"): in_language(block, "en")
    for page in source.page_names()
    if page.startswith("homework_")
    for block in source.blocks(page)
    if block.kind == "exercise"
}


def test_each_problem_is_both_written_and_declared():
    assert set(WRITTEN) == set(PROBLEMS)


def test_no_two_problems_share_a_variable():
    names = Counter()
    for name, block in WRITTEN.items():
        names.update({*drawn(name, 1)[0], *names_in(block.fences[-2][1]).binds})
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_worked_solution_fits_its_own_data_and_not_the_neighbours(name):
    *given, blank, solution = [code for _, code in WRITTEN[name].fences]
    check_line = blank[blank.index("check(") :]
    for own, neighbours in pairwise(drawn(name, 20)):
        namespace = run_quietly([*given, as_code(own), solution], practice_namespace())
        answer = eval(check_line, namespace | {"check": lambda name, answer: answer})
        result = judge_calculation(PROBLEMS[name], answer, arrays(own))
        assert result.passed, result.message
        assert not judge_calculation(PROBLEMS[name], answer, arrays(neighbours)).passed


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_slip_fails_and_is_named(name):
    problem = PROBLEMS[name]
    assert len(problem.slips) >= 2
    for slip in problem.slips:
        named = 0
        for data in map(arrays, drawn(name, 10)):
            right, values = problem.solve(**data), slip.values(**data)
            parts = judge_parts(problem, {**right, **values}, data)
            changed = [p for p in values if parts[p].got != pytest.approx(parts[p].expected)]
            assert [p for p in parts if parts[p].status == "failed"] == changed != []
            named += slip.message in [part.slip for part in parts.values()]
        assert named >= 9, slip.message  # two slips can give one value by chance


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_in_the_largest_class_nobodys_answer_passes_for_another(name):
    problem = PROBLEMS[name]
    answers = [problem.solve(**arrays(data)) for data in drawn(name, MOST_STUDENTS)]
    within = problem._tolerances
    points = np.array([np.hstack([a[p] / np.array(within[p]) for p in a]) for a in answers])
    assert pdist(points, "chebyshev").min() > 1
