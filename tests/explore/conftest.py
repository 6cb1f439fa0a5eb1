import json
from functools import cache

import numpy as np
import pytest

from lecturekit import explore
from tools.explorer_page import EXPLORERS


class Reader:
    """Works an explorer as the page does: by events, with everything passed through JSON."""

    def __init__(self, explorer):
        self.model = explorer._model
        self.scene = self.model.respond({})

    def do(self, name, kind="tap", **event):
        answer = self.model.respond(self.scene["state"], {"name": name, "kind": kind, **event})
        self.scene = json.loads(json.dumps(answer, allow_nan=False))
        return self

    def set(self, **values):
        for name, value in values.items():
            self.do(name, "set", x=self.model.controls[name]._place(value)[0])
        return self

    def sweep(self, name):
        """Stops at each position of a control, and gives the text beside it."""
        for position in range(len(self.model.controls[name].values)):
            yield self.do(name, "set", x=position).scene["controls"][name][1]

    def __getitem__(self, label):
        return dict(self.scene["readings"])[label]

    def number(self, label):
        text = self[label].replace("−", "-").split()[0]
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)

    def marks(self, panel, **wanted):
        marks = self.scene["panels"][panel]["marks"]
        return [mark for mark in marks if wanted.items() <= mark.items()]

    def objects(self, panel=0):
        [mark] = [mark for mark in self.marks(panel) if "classes" in mark and "at" in mark]
        return np.array(mark["at"]), np.array(mark["classes"])


@cache
def default(name):
    return getattr(explore, name)()


@pytest.fixture
def reader():
    """Takes an explorer, or the name of one with its default data."""
    return lambda explorer: Reader(default(explorer) if isinstance(explorer, str) else explorer)


@pytest.fixture(params=EXPLORERS)
def name(request):
    return request.param
