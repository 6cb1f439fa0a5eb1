"""The names that every cell has, and how one cell's code runs among them."""

import ast
import builtins
import linecache
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from lecturekit._files import PACKAGE
from lecturekit._inpage.dependencies import Import, needs_a_desktop
from lecturekit._inpage.showing import Output
from lecturekit.language import _
from lecturekit.scene.engine import NeedsMatplotlib

OWN_COURSE = PACKAGE / "_own"
OFFERED = {"matplotlib.pyplot": "plt", "lecturekit.plots": "plots", "lecturekit.explore": "explore"}


class Namespace:
    """``names`` stays the same dict, since the functions of earlier runs look there."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.output = Output()
        self.offered = {
            "__name__": "__main__",
            "__builtins__": builtins,
            "np": np,
            "plt": _Pyplot(self),
            "plots": _Late("lecturekit.plots"),
            "explore": _Late("lecturekit.explore"),
            "input": _no_input,
            "display": lambda *values: self.output.display(*values),
            # A pasted line of check does nothing: the verdict comes from the page's own.
            "check": lambda *arguments: None,
        }
        self.clear()

    def clear(self) -> None:
        self.names.clear()
        self.names.update(self.offered)

    def execute(self, code: str, file: str, output: Output, supplies: bool = False) -> None:
        """As in a notebook. A cell that only ``supplies`` names imports what a browser has."""
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        module = ast.parse(code, file)
        for statement in list(module.body):
            if isinstance(statement, Import):
                statement.names = [a for a in statement.names if _is_kept(statement, a, supplies)]
                if not statement.names:
                    module.body.remove(statement)
        last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
        self.output = output
        with output.capturing():
            exec(compile(module, file, "exec"), self.names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), file, "eval"), self.names)
                output.display(None if code.rstrip().endswith(";") else value)
            output.show_plots()


def _is_kept(statement: Import, alias: ast.alias, supplies: bool) -> bool:
    path = f"{getattr(statement, 'module', None) or ''}.{alias.name}".strip(".")
    if OFFERED.get(path) == (alias.asname or alias.name):
        return False
    own = frozenset(file.stem for file in OWN_COURSE.glob("*.py")) if supplies else None
    return own is None or not needs_a_desktop(statement, alias, own)


class _Late(ModuleType):
    """Loaded at first use, so that a verdict does not wait for it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)

    def __dir__(self) -> list[str]:
        return dir(import_module(self.__name__))


class _Pyplot(ModuleType):
    def __init__(self, namespace: Namespace) -> None:
        super().__init__("plt")
        self.show = lambda *figures, **options: namespace.output.show_plots()

    def __getattr__(self, name: str) -> NoReturn:
        raise NeedsMatplotlib(f"plt.{name}")


def _no_input(prompt: str = "") -> NoReturn:
    raise RuntimeError(_("input() does not work in the page. Write the value in the code."))
