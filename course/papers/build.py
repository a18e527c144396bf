"""Writes a paper's folder. What students get stands apart, in `students/`."""

import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from course.errors import CourseError
from course.files import write_files
from course.folder import SETTINGS, Course
from course.papers import documents
from course.papers.documents import Paper
from course.papers.setting import RECORD, Record, Setter, read_record, set_elsewhere
from course.problems import Family
from toolbox import tex
from toolbox.refresh import edited


@dataclass(frozen=True)
class Request:
    name: str
    title: str
    families: Sequence[Family]
    is_exam: bool = False
    time: str | None = None
    has_hints: bool = False
    may_replace: bool = False


def write_latex(course: Course, request: Request) -> list[Path]:
    """Return the paper's LaTeX files, including any that the lecturer has edited."""
    folder = course.folder / "papers" / request.name
    earlier = read_record(folder)
    papers, record = _set(course, request, set(earlier.passed_over if earlier else ()))
    if earlier is None or record.problems != earlier.problems:
        _check_replacing(folder, request, earlier)
        papers, record = _set(course, request, set_elsewhere(folder))

    files = {}
    for (place, stem), paper in papers.items():
        files[f"{place}students/{stem}.tex"] = documents.questions(paper)
        files[f"{place}staff/{stem}-solutions.tex"] = documents.solutions(paper)
        files[f"{place}staff/{stem}-marks.tex"] = documents.mark_scheme(paper)
    before = set(folder.rglob("*.tex"))
    record.write(folder)
    refreshed = write_files({name: files[name].encode() for name in files}, folder)
    removed = before - set(folder.rglob("*.tex"))
    for outdated in [*refreshed.written, *removed]:
        outdated.with_suffix(".pdf").unlink(missing_ok=True)
    marks = sum(problem.marks for problem in next(iter(papers.values())).problems)
    print(f"Problems: {len(request.families)}. Marks: {marks}.")
    return [folder / name for name in files]


def write_pdfs(sources: Sequence[Path]) -> None:
    """Each from its file as it stands, so that a lecturer's edits are in it."""
    if not tex.is_installed():
        for source in sources:
            print(f"Wrote {source}")
        raise CourseError(f"The LaTeX is ready, but no PDF was written.\n{tex.INSTALL}")
    with ThreadPoolExecutor(3) as workers:
        faults = list(workers.map(_write_pdf, sources))
    for source, fault in zip(sources, faults, strict=True):
        if not fault:
            print(f"Wrote {source.with_suffix('.pdf')}, beside its LaTeX")
    if any(faults):
        raise CourseError("\n".join(filter(None, faults)))


def _set(
    course: Course, request: Request, avoided: set[str]
) -> tuple[dict[tuple[str, str], Paper], Record]:
    """Each paper under its folder and the stem of its files."""
    setter = Setter(course, request.name, avoided)
    problems = setter.paper(request.families, "exam" if request.is_exam else "practice")
    paper = Paper(
        course_title=course.title,
        title=request.title,
        font=course.font,
        problems=problems,
        is_exam=request.is_exam,
        time=request.time,
        has_hints=request.has_hints,
    )
    papers = {("", request.name): paper}
    if request.is_exam:
        others = setter.resit(request.families, problems)
        resit = replace(paper, title=f"{request.title} (resit)", problems=others)
        papers["resit/", f"{request.name}-resit"] = resit
    return papers, setter.record(request.families)


def _check_replacing(folder: Path, request: Request, earlier: Record | None) -> None:
    """Students may have the old paper, and its solutions must go on matching it."""
    if earlier is None:
        if any(folder.rglob("*.tex")):
            raise CourseError(
                f"{folder} holds a paper, but no record of its problems, {RECORD}. "
                "Put that back from a copy, move the folder, or choose another name."
            )
        return
    if not request.may_replace:
        raise CourseError(
            f"{folder} holds other problems than this command draws, so it is left as "
            "it was. Either the choices differ, or the seed or a family has changed. "
            f"It was set from these families: {' '.join(earlier.families)}.\n"
            "Choose another name, or add --replace if no student has seen it."
        )
    if changed := edited(folder):
        raise CourseError(
            f"You have edited {changed[0]}, which new problems would not match. Choose "
            "another name, or move that file away."
        )


def _write_pdf(source: Path) -> str | None:
    """Return what went wrong, if anything did."""
    pdf = source.with_suffix(".pdf")
    pdf.unlink(missing_ok=True)
    with TemporaryDirectory() as temporary:
        made = Path(temporary, pdf.name)
        if tex.typeset(source, made.parent, undated=True):
            shutil.copyfile(made, pdf)
            return None
        log = made.with_suffix(".log")
        report = log.read_text("utf-8", "replace") if log.exists() else ""
    return f"No PDF was made from {source}.\n{_explained(report)}"


def _explained(log: str) -> str:
    complaint = "\n".join(re.findall(r"(?m)^(?:! .*|l\.\d+ .*)", log)[:2])
    if "Missing character" in complaint:
        return f"{complaint}\nSet `font` in {SETTINGS} to a font that has it."
    if not complaint or re.search("not (be )?found", complaint):
        return f"{complaint}\n{tex.INSTALL}".strip()
    return complaint
