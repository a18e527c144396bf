"""Marks a class. It reads the students' notebooks as data, and runs nothing in them.

grades.csv            every assignment's marks
feedback/NAME/        a page for each student
marked/NAME/          class.html, the files to upload, and the marker's own record
"""

import signal
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from course.errors import CourseError
from course.files import replace_file, write_files
from course.folder import Course
from course.marking import gradebooks, pages, returning, submissions
from course.marking.choosing import (
    Chosen,
    NothingHandedIn,
    NotMarked,
    choose_notebook,
)
from course.marking.derivations import Grade, Job, grade_all
from course.marking.grades import Row, read_grades, write_grades
from course.marking.release import released
from course.marking.results import Result, read_results, write_results
from course.marking.scoring import Scheme
from course.marking.source import Assignment, find_source, read_source
from course.marking.spreadsheets import written
from course.marking.submissions import Owner, Submission, printable

KEPT = "These marks are from an earlier run."


def mark(
    course: Course,
    name: str,
    source: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
) -> None:
    """Nothing is written until everyone is marked, and every file has been read."""
    assignment = read_source(find_source(course.folder, name))
    scheme = Scheme(assignment, released(course, name))
    grades_file, marked = course.folder / "grades.csv", course.folder / "marked" / name
    read_grades(grades_file)  # a fault in it is better found before the wait
    results = read_results(marked / "results.json")
    with submissions.opened(source or course.folder / "submitted") as students:
        fresh = mark_class(students, scheme, results)

    all_rows = read_grades(grades_file)
    if grades_file.exists():  # a row that the lecturer deleted stays deleted
        results = {x: results[x] for x in results if (name, x) in all_rows}
    results = {x: results[x] for x in results if _fits(results[x], assignment)} | fresh
    for student, result in results.items():
        row = all_rows.setdefault((name, student), Row(name, student))
        row.record(result, assignment)
    rows = {x: all_rows[of, x] for of, x in sorted(all_rows) if of == name}
    bodies = {x: pages.feedback(assignment, rows[x], results[x]) for x in results}
    summary = pages.about_the_class(assignment, list(rows.values()), results)
    files = {"class.html": pages.page("What the class got wrong", summary)}
    said = _who_needs_a_look(rows)
    if gradebook:
        filled = gradebooks.fill(gradebook, _shares(rows, assignment), name, column)
        files |= returning.upload_files(filled, bodies, results)
        said += _about_the_upload(filled, rows)
    elif any(result.platform for result in fresh.values()):
        said.append("For the files that your platform imports, add --gradebook FILE.")

    feedback = course.folder / "feedback" / name
    with _uninterrupted():
        write_grades(grades_file, all_rows)
        write_results(marked / "results.json", results)
        write_files(returning.feedback_files(bodies, results), feedback)
        for outdated in [*marked.glob("*-marks.csv"), *marked.glob("*-feedback.zip")]:
            outdated.unlink()
        for file_name, content in files.items():
            replace_file(marked / file_name, content)
    for path in grades_file, feedback, *(marked / file_name for file_name in files):
        print(f"Wrote {path}")
    print(*map(printable, said), sep="\n")


def mark_class(
    students: Mapping[str, Submission], scheme: Scheme, earlier: Mapping[str, Result]
) -> dict[str, Result]:
    found = {x: _find(submission, scheme) for x, submission in students.items()}
    if all(isinstance(one, NothingHandedIn) for one in found.values()):
        raise CourseError(
            f"Nobody there has a notebook for {scheme.assignment.name}, so no mark was "
            "changed. Is it the download for another assignment?"
        )
    chosen = [one for one in found.values() if isinstance(one, Chosen)]
    jobs = [job for one in chosen for job in scheme.derivations_in(one.answers)]
    grades = grade_all(jobs)
    alike = Counter(student.strip().casefold() for student in students)
    results = {}
    for student, one in found.items():
        result = _result(students[student].owner, one, scheme, grades)
        before = earlier.get(student)
        if isinstance(one, NothingHandedIn) and before and before.marks:
            result = replace(before, notes=_once([*before.notes, KEPT, *result.notes]))
        if alike[student.strip().casefold()] > 1:
            result.notes.append("Another student has nearly the same id.")
        results[student] = result
    return results


def _find(submission: Submission, scheme: Scheme) -> Chosen | NotMarked:
    try:
        return choose_notebook(submission.files, scheme.asked)
    except NotMarked as reason:
        return reason
    except Exception as error:  # whatever one student sent must stop nobody else
        return NotMarked(f"Reading the files failed: {error!r}")


def _result(
    owner: Owner, found: Chosen | NotMarked, scheme: Scheme, grades: Mapping[Job, Grade]
) -> Result:
    result = Result(owner.name, owner.platform, notes=["Late."] * owner.is_late)
    if isinstance(found, NotMarked):
        return replace(result, notes=[*result.notes, str(found)])
    try:
        marks = scheme.marks(found.answers, grades)
    except Exception as error:  # a lecturer's own property may not expect these numbers
        return replace(result, notes=[*result.notes, f"Marking failed: {error!r}"])
    notes = _once([*result.notes, *found.notes, *(mark.note for mark in marks)])
    return replace(result, file=found.file, marks=marks, notes=notes)


def _once(notes: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, notes)))


def _fits(result: Result, assignment: Assignment) -> bool:
    """Not if it is of a release that had another number of problems."""
    return len(result.marks) in (0, len(assignment.problems))


def _shares(
    rows: Mapping[str, Row], assignment: Assignment
) -> dict[str, gradebooks.Student]:
    return {
        student: gradebooks.Student(
            row.marked.get("name", ""),
            None if row.score is None else row.score / assignment.marks,
        )
        for student, row in rows.items()
    }


def _who_needs_a_look(rows: Mapping[str, Row]) -> list[str]:
    scored = sum(row.score is not None for row in rows.values())
    lines = []
    for row in rows.values():
        notes = [row.marked.get("note", "")]
        if row.changed:
            notes.append(f"Kept as you set it: {', '.join(row.changed)}.")
        if any(notes) or row.score is None:
            who = f"{row.cell('name')} {row.student}".lstrip()
            score = written(row.score) or "no score"
            lines.append(f"  {who} ({score}): {' '.join(_once(notes))}")
    verdict = "These need a look:" if lines else "Nobody needs a look."
    return [f"{scored} of {len(rows)} have a score. {verdict}", *lines]


def _about_the_upload(filled: gradebooks.Filled, rows: Mapping[str, Row]) -> list[str]:
    said = [f"The marks for {filled.platform} are out of {written(filled.out_of)}."]
    if absent := sorted(rows.keys() - filled.recipients.values()):
        said.append(f"Not found in the gradebook, so left out: {', '.join(absent)}.")
    if filled.replaced:
        said.append(
            f"Importing will replace the marks of {', '.join(filled.replaced)}."
        )
    return said


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Writing takes a moment, and leaves the files in step with each other."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
