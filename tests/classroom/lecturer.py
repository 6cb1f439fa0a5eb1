"""A lecturer's folder, worked through the commands, and the files that an LMS gives."""

import csv
import io
import zipfile

import nbformat

from lecturekit.cli import main
from tools.student import SOLUTIONS, filled_in, run_all

PROBLEMS = ["loan", "letters", "step", "two-objectives"]
MOODLE = """\ufeff\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 501","Ая Ёлкина",aya@example.org,Submitted,,100.00,-,"Yes, but, well, so, no, oh, ah, hm,
see me"
"Participant 502","Sam Lee",lee1@example.org,Submitted,,100.00,-,
"Participant 503","Sam Lee",lee2@example.org,Submitted,,100.00,-,
"Participant 504","Kim O'Neil",kim@example.org,"No submission",,100.00,-,
"""  # noqa: E501
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
"Muñoz, Ana",123,00901,ana,ML 1,7.00,70,70
"Lee, Sam",124,00902,lee1,ML 1,,,0
"Lee, Sam",125,00903,lee2,ML 2,9.50,95,95
"Student, Test",999,,8f3c0a,ML 1,,,0
"""


def rows_of(path):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=";" if "name;" in text else ","))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file if isinstance(file, str | bytes) else nbformat.writes(file))


class Homework:
    def __init__(self, top, command=lambda *words: main(list(map(str, words)))):
        self.roster, self.folder, self.command = top / "список.csv", top / "неделя 1", command

    @property
    def inbox(self):
        return self.folder / "submissions"

    def set(self, text=None, *options):
        if text is not None:
            self.roster.write_bytes(text.encode())
        return self.command("homework", self.roster, "--out", self.folder, *options)

    def hand_out(self, *names, options=("--chapters", "3.1")):
        csv.writer(text := io.StringIO()).writerows([[name] for name in ["name", *names]])
        return self.set(text.getvalue(), *options)

    def handout(self):
        [path] = (self.folder / "handouts").glob("*.ipynb")
        return nbformat.read(path, 4)

    def typed(self, student, **answers):
        """With the worked solutions, or with these answers, but not run."""
        return filled_in(self.handout(), student, SOLUTIONS | answers)

    def solved(self, student, **answers):
        return run_all(self.typed(student, **answers))

    def blank(self, student):
        return run_all(filled_in(self.handout(), student, {}))

    def hand_in(self, file, notebook):
        nbformat.write(notebook, self.inbox / f"{file}.ipynb")

    def grade(self, *options):
        assert self.command("grade", self.folder, *options) == 0
        header, *rows = rows_of(self.folder / "grades.csv")
        return [dict(zip(header, row, strict=True)) for row in rows]

    def scores(self, *options):
        return [row["score"] for row in self.grade(*options)]

    def feedback(self, file):
        return (self.folder / "feedback" / f"{file}.html").read_text("utf-8")


def printed(notebook):
    return "".join(out.get("text", "") for c in notebook.cells for out in c.get("outputs", []))
