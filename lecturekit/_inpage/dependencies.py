"""Which cells of a page a browser can run, and which names each one reads and writes."""

import ast
import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

IN_THE_BROWSER = {*sys.stdlib_module_names, "numpy", "lecturekit"}
NEED_A_DESKTOP = {"lab"}
# A call on one of these shows something, and changes nothing.
ONLY_SHOW = {"plots", "explore", "plt"}

# A cell that imports a desktop library without using it still "supplies" its other names.
Place = Literal["browser", "supplies", "desktop"]
Import = ast.Import | ast.ImportFrom
Scope = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Names:
    """The global names of one cell."""

    reads: set[str] = field(default_factory=set)
    # Read inside a function, and so only when it is called.
    reads_later: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    # Whichever way its branches and loops go.
    always_binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    desktop_imports: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)

    def as_text(self) -> str:
        """For ``needs.js``, which works out from these what depends on what."""
        changes = self.changes | (self.binds - self.always_binds)
        groups = [self.reads, self.reads_later, self.always_binds, changes]
        return ";".join(" ".join(sorted(group)) for group in groups)


def needs_a_desktop(statement: Import, alias: ast.alias, modules: frozenset[str]) -> bool:
    """``modules`` are those that lie beside a lecturer's own pages."""
    path = f"{getattr(statement, 'module', None) or ''}.{alias.name}".strip(".").split(".")
    return path[0] not in IN_THE_BROWSER | modules or (
        path[0] == "lecturekit" and not NEED_A_DESKTOP.isdisjoint(path)
    )


@lru_cache(maxsize=4096)
def names_in(source: str, modules: frozenset[str] = frozenset()) -> Names:
    reader = _Reader(modules)
    reader.visit(ast.parse(source))
    return reader.names


def names_as_text(sources: Sequence[str]) -> list[str | None]:
    """None for a cell that is not Python."""
    texts: list[str | None] = []
    for source in sources:
        try:
            texts.append(names_in(source).as_text())
        except (SyntaxError, ValueError, RecursionError):
            texts.append(None)
    return texts


def where_cells_run(
    sources: Sequence[str], modules: frozenset[str] = frozenset(), painted: Collection[int] = ()
) -> list[Place]:
    """``painted`` are the places of the cells whose pictures only matplotlib can draw."""
    places: list[Place] = []
    out_of_reach: set[str] = set()
    imported = {"np", "check", *ONLY_SHOW}  # the page offers these to every cell
    for place, source in enumerate(sources):
        try:
            names = names_in(source, modules)
        except SyntaxError:  # a line for IPython, such as %pip
            places.append("desktop")
            continue
        wanted = names.reads | (names.reads_later - names.binds)
        if place in painted or wanted & out_of_reach or names.uses & names.desktop_imports:
            places.append("desktop")
            out_of_reach |= names.binds - (names.imports & imported)
        else:
            places.append("supplies" if names.desktop_imports - {"plt"} else "browser")
            out_of_reach -= names.binds
            imported |= names.imports
        out_of_reach |= names.desktop_imports
    return places


class _Reader(ast.NodeVisitor):
    """Visits in the order of evaluation, so that a name bound first does not count as read."""

    def __init__(self, modules: frozenset[str]) -> None:
        self.names, self.modules = Names(), modules
        self.local: set[str] = set()
        self.in_function = False

    def visit_Name(self, node: ast.Name) -> None:
        if node.id in self.local:
            return
        if isinstance(node.ctx, ast.Store):
            self._bind(node.id)
            return
        self.names.uses.add(node.id)
        if self.in_function:
            self.names.reads_later.add(node.id)
        elif node.id not in self.names.always_binds:
            self.names.reads.add(node.id)
        # Drawing from a generator moves it on.
        if "rng" in node.id or isinstance(node.ctx, ast.Del):
            self.names.changes.add(node.id)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._visit_all([node.value, *node.targets])

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            self.visit(ast.Name(node.target.id, ast.Load()))
        self._visit_all([node.value, node.target])

    def visit_For(self, node: ast.For) -> None:
        self.visit(node.iter)
        self._perhaps([node.target, *node.body, *node.orelse])

    def visit_If(self, node: ast.If | ast.While) -> None:
        self.visit(node.test)
        in_both = self._perhaps(node.body) & self._perhaps(node.orelse)
        self.names.always_binds |= in_both

    def visit_Try(self, node: ast.Try | ast.Match) -> None:
        self._perhaps(ast.iter_child_nodes(node))

    def visit_Call(self, node: ast.Call) -> None:
        match node.func:
            case ast.Attribute(ast.Name("plt"), "show"):  # all that the page has of matplotlib
                return
            case ast.Attribute(model, "fit"):
                self._change(model)
        self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.Call) and isinstance(node.value.func, ast.Attribute):
            self._change(node.value.func)  # a method whose result is dropped, such as sort
        self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._change(node)
        self.generic_visit(node)

    def visit_Import(self, node: Import) -> None:
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            self._bind(name)
            self.names.imports.add(name)
            if needs_a_desktop(node, alias, self.modules):
                self.names.desktop_imports.add(name)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.visit(ast.Name(node.name, ast.Store()))
        self.generic_visit(node)

    def visit_FunctionDef(self, node: Scope) -> None:
        self._visit_all([*node.args.defaults, *getattr(node, "decorator_list", [])])
        if isinstance(node, ast.FunctionDef):
            self.visit(ast.Name(node.name, ast.Store()))
        outside = self.local, self.in_function
        self.local, self.in_function = self.local | _bound_inside(node), True
        self._visit_all(node.body if isinstance(node.body, list) else [node.body])
        self.local, self.in_function = outside

    def visit_ListComp(self, node: Comprehension) -> None:
        self.visit(node.generators[0].iter)
        outside = self.local
        self.local = outside | _bound_inside(node)
        self.generic_visit(node)
        self.local = outside

    visit_Attribute = visit_Subscript
    visit_While = visit_If
    visit_Match = visit_Try
    visit_ImportFrom = visit_Import
    visit_Lambda = visit_FunctionDef
    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            self.visit(node)

    def _bind(self, name: str) -> None:
        self.names.binds.add(name)
        self.names.always_binds.add(name)

    def _perhaps(self, nodes: Iterable[ast.AST]) -> set[str]:
        """Visits code that may be skipped, and gives the names that are bound if it is not."""
        before = set(self.names.always_binds)
        self._visit_all(nodes)
        after, self.names.always_binds = self.names.always_binds, before
        return after

    def _change(self, node: ast.expr) -> None:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name) and node.id not in self.local | ONLY_SHOW:
            self.names.changes.add(node.id)


def _bound_inside(scope: ast.AST) -> set[str]:
    found = set()
    for node in ast.walk(scope):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.arg):
            found.add(node.arg)
        elif isinstance(node, ast.FunctionDef) and node is not scope:
            found.add(node.name)
    return found
