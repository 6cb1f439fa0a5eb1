"""The homework problems, and a class's data for one of them."""

from functools import cache

import numpy as np

from lecturekit import course
from lecturekit.classroom.drawing import draw
from lecturekit.exercises.engine import declared, is_personal

course.load("homework")
PROBLEMS = {name: found for name, (_, found) in declared().items() if is_personal(found)}


def drawn_for(problem, students):
    rng, found = np.random.default_rng(1), []
    for _student in range(students):
        found.append(draw(problem, rng, [data["answer"] for data in found]))
    return [data["given"] for data in found]


@cache
def drawn(name, students):
    return drawn_for(PROBLEMS[name], students)
