"""Each invitation to change a cell works as it says, on a page that is otherwise untouched."""

import ast
import contextlib
import io
import re
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lecturekit._inpage import names_in
from tools.pages import notebook, rules, source

pytestmark = pytest.mark.slow

INVITATIONS = {
    page: [block for block in source.blocks(page) if block.kind == "invitation"]
    for page in rules.roles()
}


def drawn(axes):
    """The numbers and words of a panel. Rendering it would take far longer."""
    numbers = [line.get_xydata() for line in axes.lines]
    numbers += [patch.get_verts() for patch in axes.patches]
    numbers += [path.vertices for marks in axes.collections for path in marks.get_paths()]
    numbers += [marks.get_offsets() for marks in axes.collections]
    return [np.asarray(part).tobytes() for part in numbers], [t.get_text() for t in axes.texts]


def output(code, names):
    """Run a cell, and give what it prints, the value of its last line, and what it draws."""
    module = ast.parse(code.removesuffix("plt.show()"))
    last = module.body.pop().value if isinstance(module.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(module, "<cell>", "exec"), names)
        value = last and eval(compile(ast.Expression(last), "<cell>", "eval"), names)
    panels = [drawn(axes) for number in plt.get_fignums() for axes in plt.figure(number).axes]
    plt.close("all")
    # An address would differ from run to run, and pass for a change.
    return printed.getvalue(), re.sub(" at 0x[0-9a-f]+", "", repr(value)), panels


class Page:
    """The cells of a lesson, with the output and the names that each one gave."""

    def __init__(self, name):
        self.code = {
            cell.id: cell.source
            for cell in notebook.stored(name, "en").cells
            if cell.cell_type == "code"
            and not {"exercise", "results"} & set(cell.metadata)
            and "derivation" not in cell.metadata.get("tags", [])
        }
        self.names, self.outputs, self.bound = {}, {}, {}
        for id, code in self.code.items():
            self.outputs[id] = output(code, self.names)
            self.bound[id] = {n: self.names[n] for n in names_in(code).binds & self.names.keys()}
        self.before = SimpleNamespace(**self.names)

    def run(self, edits):
        """Run the edited cells and all that depend on them. Returns those whose output changed."""
        edited = dict(self.code)
        for cell, old, new in edits:
            edited[cell] = edited[cell].replace(old, new)
        self.names.clear()  # in place, since the page's functions look their names up there
        stale, changed = set(), []
        for id, code in edited.items():
            if code == self.code[id] and not names_in(code).uses & stale:
                self.names.update(self.bound[id])
                continue
            stale |= names_in(code).binds - names_in(code).imports
            if output(code, self.names) != self.outputs[id]:
                changed.append(id)
        return changed


@pytest.fixture(scope="module")
def pages():
    return {}


@pytest.mark.parametrize(
    "invitation",
    [block for blocks in INVITATIONS.values() for block in blocks],
    ids=lambda block: f"{block.page}#{block.id}",
)
def test_an_invitation_changes_an_output_and_keeps_its_promise(invitation, pages):
    if invitation.page not in pages:
        pages[invitation.page] = Page(invitation.page)
    page = pages[invitation.page]
    assert page.run(invitation.edits)
    for claim in invitation.claims:
        exec(claim, page.names | {"before": page.before})


def test_an_edit_that_changes_nothing_is_told_from_one_that_does():
    page = Page("3_3_regression")
    assert page.run([("wave_2", "seed=27", "seed=26 + 1")]) == []
    assert page.run([("figure-staircase", "0, 10,", "0, 20,")]) == ["figure-staircase"]
