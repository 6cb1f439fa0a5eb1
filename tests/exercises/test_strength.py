"""Every small change to a worked solution that alters what it does is refused."""

import ast
import copy
from dataclasses import replace

import numpy as np
import pytest

from lecturekit.exercises import Function, _run, check
from lecturekit.exercises._judge import judge_function
from tests.exercises.shown import EXERCISES, shown_exercises
from tools.pages.values import practice_namespace, run_quietly

pytestmark = pytest.mark.slow

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Or: [ast.And],
    ast.And: [ast.Or],
}
OPPOSITES = {"min": "max", "sum": "mean", "argmin": "argmax", "minimum": "maximum", "all": "any"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
WRITTEN = [e for e in shown_exercises("en") if isinstance(EXERCISES[e.name], Function)]


def variants(node):
    """What may stand in the node's place."""

    def changed(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.Compare(ops=[op, *rest]):
            yield from (changed(ops=[other(), *rest]) for other in SWAPS.get(type(op), []))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=other()) for other in SWAPS.get(type(node.op), []))
            yield from [node.left, node.right] if isinstance(node, ast.BinOp) else []  # a weight
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=int() | float() as value):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Call(args=[only]):  # a sort, an abs
            yield only
        case ast.Name(id=name) if name in OPPOSITES:
            yield changed(id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield changed(attr=OPPOSITES[name])


def mutants(source):
    module = ast.parse(source)
    module.body = [s for s in module.body if isinstance(s, ast.FunctionDef | ast.ImportFrom)]
    for node in ast.walk(module):
        for variant in variants(node):
            yield ast.unparse(copy.deepcopy(module, {id(node): variant}))


@pytest.mark.parametrize("shown", WRITTEN, ids=lambda shown: shown.name)
def test_a_mutant_passes_only_if_it_is_right_on_many_more_cases(shown, monkeypatch):
    monkeypatch.setattr(_run, "MAX_LINES", 100_000)
    exercise, rng = EXERCISES[shown.name], np.random.default_rng(2026)
    more = [exercise.draw(rng, int(size)) for size in rng.integers(2, 20, 150)]
    sterner = replace(exercise, cases=more, draw=None, mistakes=())
    given = run_quietly(shown.given, practice_namespace())
    refused = 0
    for mutant in mutants(shown.solution):
        namespace = run_quietly([mutant], given | {"check": lambda name, answer: answer})
        answer = eval(shown.check_line, namespace)
        if check(shown.name, answer):
            assert judge_function(sterner, answer), mutant
        else:
            refused += 1
    assert refused >= 3
