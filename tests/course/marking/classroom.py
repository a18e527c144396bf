"""Makes what students hand in, without a kernel. slow/ does it with real ones."""

import csv
import io
import json
import zipfile

import numpy as np

from course.marking.notebooks import notebook
from course.marking.release import draw
from course.marking.source import find_source, read_source
from pcalib.coursework.calling import result_of
from pcalib.coursework.cells import fingerprint, last_version
from pcalib.coursework.stored import Stored

NAME = "spread"
SOURCE = """\
# %% [markdown]
# # Spread
#
# ## 1. Variances

# %% tags=["answer"]
def variances(table):
    return ((table - table.mean(0)) ** 2).sum(0) / (len(table) - 1)

# %% tags=["marking"]
from course.marking import Property, proportional, random_table

properties = [
    Property("Centres.", lambda rng: [random_table(rng)], proportional, 3),
    Property("Divides by n - 1.", lambda rng: [random_table(rng, centred=True)]),
]

# %% [markdown]
# ## 2. Means

# %% tags=["answer"]
def means(table):
    return table.mean(0)

# %% tags=["marking"]
properties = [Property("Is right.", lambda rng: [random_table(rng)], marks=6)]
"""
BY_N = {"(len(table) - 1)": "len(table)"}  # this earns 9 of the 10


class Classroom:
    def __init__(self, course, name):
        self.folder, self.name = course.folder, name
        self.assignment = read_source(find_source(self.folder, name))
        self.asked = draw(self.assignment, course.seed_for("release", name))
        self.write(f"model/{name}.json", self.asked.as_json())

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def blank(self):
        return json.dumps(notebook(self.assignment, self.asked, answered=False))

    def work(self, changes=(), then=(), asked=None):
        """The model with some changes, run, and `then` changed again."""
        asked = asked or self.asked
        release = asked.assignment, asked.release
        made = notebook(self.assignment, asked, answered=True)
        cells = [cell for cell in made.cells if cell.cell_type == "code"]
        _change(cells, changes)
        for name, calls in asked.calls.items():
            code, names = last_version(name, [x.source for x in cells]), {"np": np}
            if code:
                exec(code, names)
                results = [result_of(names[name], call) for call in calls]
                used = {name: fingerprint(code)}
                stored = Stored(*release, name, 0.0, used, results)
                cells[-1].outputs.append({"data": {"text/html": stored.as_html("")}})
        _change(cells, then)
        return json.dumps(made)

    def hand_in(self, student, content, name="work.ipynb"):
        return self.write(f"submitted/{student}/{name}", content)

    def grades(self):
        rows = csv.DictReader(io.StringIO(self.read("grades.csv")))
        return {x["student_id"]: x for x in rows if x["assignment"] == self.name}

    def scores(self):
        return {student: row["score"] for student, row in self.grades().items()}

    def read(self, name):
        return (self.folder / name).read_bytes().decode("utf-8-sig")


def archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return buffer.getvalue()


def _change(cells, changes):
    for old, new in dict(changes).items():
        assert any(old in cell.source for cell in cells), old
        for cell in cells:
            cell.source = cell.source.replace(old, new)
