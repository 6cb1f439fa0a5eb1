"""Takes the homework's solvers out of a lecturer's file that a page imports for something else."""

import ast
import re
from collections.abc import Collection, Iterable
from dataclasses import fields
from pathlib import Path

from lecturekit.exercises import Calculation

# What stands in for a solver. Its `draw` keeps it out of check() and progress().
HOLLOW = "__import__('lecturekit.exercises').exercises.Calculation('homework', dict, draw=dict)"
PARAMETERS = [field.name for field in fields(Calculation)]


def secret_problems(folder: Path, pages: Iterable[str]) -> set[str]:
    """Those that are stated in ``homework/``, and that no page's code names."""
    sheets = "".join(p.read_text("utf-8", "replace") for p in folder.glob("homework/*.ipynb"))
    stated = re.findall(r"""check\((?:\\n|[\s\\"',])*([\w-]+)""", sheets)
    return set(stated) - set(re.findall(r"""["']([\w-]+)["']""", "\n".join(pages)))


def remove_solvers(module: ast.Module, problems: Collection[str], users: list[ast.Module]) -> bool:
    """And whatever served only them, unless the ``users`` take it. Says if there were any."""
    hollowing = _Hollowing(problems, users, _may_be_none(module))
    hollowing.visit(module)
    return bool(hollowing.removed)


class _Hollowing(ast.NodeTransformer):
    def __init__(self, problems: Collection[str], users: list[ast.Module], nones: set[str]) -> None:
        self.problems, self.users, self.nones = problems, users, nones
        self.removed: list[ast.AST] = []

    def visit_Call(self, call: ast.Call) -> ast.AST:
        kind = ast.unparse(call.func).rpartition(".")[2]
        arguments = dict(zip(PARAMETERS, call.args, strict=False))
        arguments |= {keyword.arg or "": keyword.value for keyword in call.keywords}
        draw = ast.unparse(arguments.get("draw", ast.Constant(None)))
        is_drawn = kind == "Calculation" and draw not in self.nones
        is_stated = getattr(arguments.get("name"), "value", None) in self.problems
        if is_drawn or (is_stated and kind in ("Calculation", "Function")):
            self.removed.append(call)
            return ast.parse(HOLLOW, mode="eval").body
        return self.generic_visit(call)

    def visit_Module(self, module: ast.Module) -> ast.AST:
        return self._pruned(module, self.users)

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.AST:
        return self._pruned(function, [])

    def _pruned(self, scope: ast.Module | ast.FunctionDef, users: list[ast.Module]) -> ast.AST:
        earlier = len(self.removed)
        self.generic_visit(scope)
        served = _needed_by(self.removed[earlier:], scope.body)
        if not served:
            return scope
        taken = _taken_by(users)
        others = [s for s in scope.body if s not in served or _defined(s) & taken]
        kept = {*others, *_needed_by(others, scope.body)}
        self.removed += served - kept
        scope.body = [statement for statement in scope.body if statement in kept]
        return scope


def _may_be_none(module: ast.Module) -> set[str]:
    """None, and the parameters that default to it. With such a draw, a page may need the call."""
    found = {"None"}
    for node in ast.walk(module):
        if isinstance(node, ast.arguments):
            pairs = [*zip(node.args[::-1], node.defaults[::-1], strict=False)]
            pairs_by_name = zip(node.kwonlyargs, node.kw_defaults, strict=True)
            for parameter, default in [*pairs, *pairs_by_name]:
                if default and ast.unparse(default) == "None":
                    found.add(parameter.arg)
    return found


def _needed_by(users: Iterable[ast.AST], body: list[ast.stmt]) -> set[ast.stmt]:
    """The statements that define what these use, what those use, and so on."""
    found, waiting = set[ast.stmt](), list(users)
    while waiting:
        used = _names_in(waiting.pop(), ast.Load)
        new = {statement for statement in body if _defined(statement) & used} - found
        found |= new
        waiting += new
    return found


def _taken_by(users: list[ast.Module]) -> set[str]:
    """The names that this code may take from a module."""
    nodes = [node for user in users for node in ast.walk(user)]
    names = {node.name for node in nodes if isinstance(node, ast.alias)}
    if "*" in names:
        names |= {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
        case ast.Assign(targets=targets):
            return {name for target in targets for name in _names_in(target, ast.Store)}
        case ast.AnnAssign(target=target):
            return _names_in(target, ast.Store)
    return set()


def _names_in(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
