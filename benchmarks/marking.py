"""Times `python -m course mark` on a made-up class: python -m benchmarks.marking [N]

The peer is the least that any marker which runs notebooks must do: run each one.
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from course.folder import create
from course.marking.notebooks import notebook
from course.marking.source import Derivation
from tests.course.marking.classroom import Classroom, archive
from toolbox import kernels

NAME = "1_variance"
SLIPS = [{}, {}, {" - 1)": ")"}, {"[:, -1]": "[:, 0]"}, {".mean(axis=0)": ".mean()"}]


def download(room: Classroom, students: int) -> bytes:
    """Moodle's zip. No two derivations are the same text, so each is checked."""
    rng = random.Random(0)
    models = [x.model for x in room.assignment.problems if isinstance(x, Derivation)]
    files = {}
    for student in range(students):
        retyped = {}
        for model in models:
            lines = model.strip().splitlines()
            if rng.random() < 0.3:
                place = rng.randrange(2, len(lines))
                lines[place] += " + 1"
            retyped[model] = "\n".join(lines) + f"  # student {student}\n"
        name = f"Student {student}_{student}_assignsubmission_file/{NAME}.ipynb"
        files[name] = room.work(rng.choice(SLIPS), then=retyped)
    return archive(files)


def timed(action: Callable[[], object]) -> str:
    start, before = time.perf_counter(), os.times()
    action()
    cpu = sum(os.times()[:4]) - sum(before[:4])
    return f"{time.perf_counter() - start:.1f} s, and {cpu:.1f} s of CPU"


def main(students: int) -> None:
    with TemporaryDirectory() as scratch:
        room = Classroom(create(Path(scratch, "course"), None), NAME)
        zipped = room.write("download.zip", download(room, students))
        command = [sys.executable, "-m", "course", "mark", room.folder, NAME, zipped]
        took = timed(lambda: subprocess.run(command, check=True, capture_output=True))
        print(f"Marking {students} students: {took}")
        print("Scores:", Counter(room.scores().values()).most_common())
        one = notebook(room.assignment, room.asked, answered=True)
        print(f"Running one notebook: {timed(lambda: kernels.run(one, room.folder))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
