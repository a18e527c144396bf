"""A slip costs a function some of its marks, and another right way costs none."""

import ast
from functools import cache

import numpy as np
import pytest

from course.marking.release import draw
from course.marking.scoring import Scheme
from course.marking.source import BOOK_ASSIGNMENTS, Function, read_source, role
from pcalib.checks import WrongAnswer, check
from pcalib.coursework.calling import result_of
from pcalib.coursework.saved import Answer

EIGH = "_, eigenvectors = np.linalg.eigh("
EIG = "_, eigenvectors = np.linalg.eig("
LAST, REVERSED = "eigenvectors[:, -1]", "eigenvectors[:, ::-1]"
UNCENTRED = {".mean(axis=0)": ".mean(axis=0) * 0"}
GRAND_MEAN = {".mean(axis=0)": ".mean()"}
BY_N = {" - 1)": ")"}
PAIRS = "zip(*np.triu_indices(len(cov), 1), strict=True)"
STANDARDISED = {"    centred =": "    table = table / table.std(0)\n    centred ="}

# For each problem, each slip as changes to the model answer.
SLIPS = {
    "cross_covariance": {
        "uncentred": UNCENTRED,
        "one mean for the whole table": GRAND_MEAN,
        "divides by n": BY_N,
        "transposed": {"first.T @ second": "second.T @ first"},
        "counts the columns": {"len(first)": "len(first.T)"},
        "counts the example's rows": {"len(first)": "3"},
    },
    "best_recipe": {
        "uncentred": UNCENTRED,
        "one mean for the whole table": GRAND_MEAN,
        "standardised": STANDARDISED,
        "eig, unsorted": {EIGH: EIG, LAST: "eigenvectors[:, 0]"},
        "eig, taken for eigh": {EIGH: EIG},
        "smallest": {LAST: "eigenvectors[:, 0]"},
        "a row": {LAST: "eigenvectors[-1]"},
        "sorted places": {"recipe[allowed]": "recipe[sorted(allowed)]"},
        "no signs": {LAST: f"abs({LAST})"},
        "64 columns": {"table.shape[1]": "64"},
        "the whole first axis, cut down": {
            "table[:, allowed]": "table",
            LAST: "(cut := eigenvectors[allowed, -1]) / np.linalg.norm(cut)",
        },
    },
    "best_pair": {
        "uncentred": UNCENTRED,
        "divides by n": BY_N,
        "smallest": {"pair)])[-1]": "pair)])[0]"},
        "eig, unsorted": {"eigvalsh": "eigvals", "pair)])[-1]": "pair)])[0]"},
        "the trace": {"pair)])[-1]": "pair)]).sum()"},
        "the two that vary most": {PAIRS: "[np.argsort(np.diag(cov))[-2:]]"},
        "neighbours": {PAIRS: "[(j, j + 1) for j in range(len(cov) - 1)]"},
        "stops short": {"triu_indices(len(cov), 1)": "triu_indices(len(cov) - 1, 1)"},
        "a column with itself": {"(len(cov), 1)": "(len(cov), 0)"},
        "the largest covariance": {
            PAIRS: "[divmod(np.abs(np.triu(cov, 1)).argmax(), len(cov))]"
        },
    },
    "steadiest": {
        "uncentred": UNCENTRED,
        "standardised": STANDARDISED,
        "unit length": {"unscaled.sum()": "np.linalg.norm(unscaled)"},
        "multiplies by S": {"np.linalg.solve": "np.dot"},
        "ignores covariances": {"solve(cov,": "solve(np.diag(np.diag(cov)),"},
        "no negative weights": {
            "    return": "    unscaled = abs(unscaled)\n    return"
        },
        "the last axis": {
            "np.linalg.solve(cov, np.ones(len(cov)))": "np.linalg.eigh(cov)[1][:, 0]"
        },
    },
    "misses": {
        "uncentred": UNCENTRED,
        "the new rows' mean": {"(new - mean)": "(new - new.mean(axis=0))"},
        "a pooled mean": {"known.mean": "np.vstack([known, new]).mean"},
        "smallest": {REVERSED: "eigenvectors"},
        "eig, unsorted": {EIGH: EIG, REVERSED: "eigenvectors"},
        "rows": {REVERSED: "eigenvectors.T[:, ::-1]"},
        "one axis too many": {":count]": ": count + 1]"},
        "not squared": {
            "(residuals**2).sum(axis=1)": "np.linalg.norm(residuals, 2, 1)"
        },
        "the mean square": {".sum(axis=1)": ".mean(axis=1)"},
    },
    "forge": {
        "no mean": {"return mean +": "return"},
        "divides by n": BY_N,
        "no root": {"np.sqrt(": "("},
        "whitens again": {"white * np": "white / np"},
        "smallest": {"[::-1]": "", REVERSED: "eigenvectors"},
        "eigenvalues left ascending": {"eigenvalues[::-1]": "eigenvalues"},
        "eig, unsorted": {"eigh": "eig", "[::-1]": "", REVERSED: "eigenvectors"},
        "ten axes": {"white.shape[1]": "10"},
    },
    "leverages": {
        "uncentred": UNCENTRED,
        "standardised": STANDARDISED,
        "smallest": {":count]": "-count:]"},
        "all the columns": {":count]": ":]"},
        "two columns": {":count]": ":2]"},
        "not squared": {".sum(axis=1)": ".sum(axis=1) ** 0.5"},
    },
    "turns": {
        "uncentred": UNCENTRED,
        "the whole table's mean": {"part.mean": "table.mean"},
        "a column of Vh": {".Vh[0]": ".Vh[:, 0]"},
        "smallest": {".Vh[0]": ".Vh[-1]"},
        "signs": {"np.abs(": "("},
        "radians": {"np.degrees(": "("},
        "eig, unsorted": {
            "np.linalg.svd(centred, full_matrices=False).Vh[0]": (
                "np.linalg.eig(centred.T @ centred)[1][:, 0].real"
            )
        },
    },
    "forecast": {
        "uncentred": UNCENTRED,
        "the new rows' mean": {"(new - mean)": "(new - new.mean(axis=0))"},
        "a pooled mean": {"past.mean": "np.vstack([past, new]).mean"},
        "no mean outcome": {"return outcomes.mean() +": "return"},
        "no inverse": {" / singular": " * singular"},
        "divides by the squares": {"singular[kept]": "singular[kept] ** 2"},
        "smallest": {"slice(0, count)": "slice(-count, None)"},
        "every axis": {"slice(0, count)": "slice(None)"},
    },
    "jackknife": {
        "uncentred": UNCENTRED,
        "the whole table's mean": {"part.mean": "table.mean"},
        "the whole table's divisor": {"len(part) - 1": "len(table) - 1"},
        "smallest": {"[-1]": "[0]"},
        "eig, unsorted": {"eigvalsh": "eigvals", "[-1]": "[0].real"},
        "a plain standard deviation": {"(count - 1) / count": "1 / count"},
        "no factor": {"(count - 1) / count": "1"},
        "about the whole table's value": {"tops.mean()": "largest(table)"},
        "no root": {"np.sqrt(": "("},
    },
    "mend": {
        "uncentred": UNCENTRED,
        "the new rows' mean": {"(new - mean)": "(new - new.mean(axis=0))"},
        "projects": {
            "np.linalg.lstsq(": "np.dot(",
            "], offsets.T)[0]": "].T, offsets.T)",
        },
        "fits the dead channels too": {"~is_dead": ":"},
        "changes every column": {"np.where(is_dead,": "np.where(True,"},
        "no mean": {"mean + scores": "scores"},
        "smallest": {"[:count]": "[-count:]"},
    },
    "next_errors": {
        "uncentred": UNCENTRED,
        "the whole table's mean": {"past.mean": "table.mean"},
        "the mean of all outcomes": {"results.mean()": "outcomes.mean()"},
        "sees its own row": {"[:row]": "[: row + 1]"},
        "fits once": {"[:row]": "[:start]"},
        "penalises S": {"centred.T @ centred": "centred.T @ centred / (row - 1)"},
        "adds to every entry": {" * np.eye(len(mean))": ""},
        "the other sign": {"return np": "return -np"},
    },
}
SORTED_EIG = {EIGH: "values, eigenvectors = np.linalg.eig("}
RIGHT_WAYS = {
    "cross_covariance": {"centres one table": {"second.mean(axis=0)": "0"}},
    "best_recipe": {
        "the other sign": {LAST: f"-{LAST}"},
        "eig, sorted": SORTED_EIG | {LAST: "eigenvectors[:, values.argmax()].real"},
    },
    "best_pair": {"eig": {"eigvalsh": "eigvals", "pair)])[-1]": "pair)]).real.max()"}},
    "steadiest": {
        "an inverse": {"solve(cov, np.ones(len(cov)))": "inv(cov).sum(axis=1)"},
        "divides by n": BY_N,
    },
    "misses": {
        "eig, sorted": SORTED_EIG | {REVERSED: "eigenvectors[:, (-values).argsort()]"}
    },
    "forge": {"the other sign": {"= eigenvectors[": "= -eigenvectors["}},
    "leverages": {"the full SVD": {", full_matrices=False": ""}},
    "turns": {"any signs": {".Vh[0]": ".Vh[0] * (-1) ** len(part)"}},
    "forecast": {"uncentred outcomes": {"(outcomes - outcomes.mean())": "outcomes"}},
    "jackknife": {
        "np.cov": {"centred.T @ centred / (len(part) - 1)": "np.cov(part.T)"}
    },
    "mend": {"the other sign": {"axes = np": "axes = -np"}},
    "next_errors": {"a list": {"np.array(errors)": "errors"}},
}


# Each of these leaves most of the work right, and must keep some of the marks.
SMALL_SLIPS = {
    "uncentred",
    "divides by n",
    "the new rows' mean",
    "the whole table's mean",
    "not squared",
    "no root",
    "radians",
    "unit length",
    "no mean",
    "the other sign",
}
SEEDS = "1", "2"


@cache
def assignments():
    return [read_source(path) for path in sorted(BOOK_ASSIGNMENTS.glob("*.py"))]


@cache
def schemes(seed):
    found = [Scheme(one, draw(one, seed)) for one in assignments()]
    return {name: scheme for scheme in found for name in scheme.asked.calls}


def changed(name, changes):
    cells = [cell for one in assignments() for cell in one.cells]
    answers = [cell.source for cell in cells if role(cell) == "answer"]
    (code,) = [source for source in answers if source.startswith(f"def {name}(")]
    for old, new in changes.items():
        assert old in code, f"the model has no {old!r}"
        code = code.replace(old, new)
    names = {"np": np}
    exec(code, names)
    return names[name]


def earned(name, function, seed):
    scheme = schemes(seed)[name]
    results = [result_of(function, call) for call in scheme.asked.calls[name]]
    answers = {other: Answer() for other in scheme.asked.names}
    answers[name] = Answer("its code", results)
    return scheme.marks(answers, {})[scheme.asked.names.index(name)].earned


def cases(table):
    return [(problem, name) for problem in table for name in table[problem]]


def test_every_function_has_its_slips():
    problems = [problem for one in assignments() for problem in one.problems]
    names = {problem.name for problem in problems if isinstance(problem, Function)}
    assert set(SLIPS) == set(RIGHT_WAYS) == names


@pytest.mark.parametrize("problem, slip", cases(SLIPS))
def test_a_slip_loses_marks_and_a_small_one_not_all(problem, slip):
    for seed in SEEDS:
        marks = earned(problem, changed(problem, SLIPS[problem][slip]), seed)
        assert marks < 4
        assert marks > 0 or slip not in SMALL_SLIPS


@pytest.mark.parametrize("problem, way", cases(RIGHT_WAYS))
def test_another_right_way_keeps_them(problem, way):
    for seed in SEEDS:
        assert earned(problem, changed(problem, RIGHT_WAYS[problem][way]), seed) == 4


@pytest.mark.parametrize("problem", SLIPS)
@pytest.mark.parametrize("filler", [0, 1])
def test_the_right_shape_alone_earns_nothing(problem, filler):
    model = changed(problem, {})
    assert earned(problem, lambda *x: np.full_like(model(*x), filler), "1") == 0


@pytest.mark.parametrize("problem", SLIPS)
def test_returning_an_argument_earns_nothing(problem):
    for place in 0, 1:
        assert earned(problem, lambda *x, place=place: x[place], "1") == 0


@pytest.mark.parametrize("problem", SLIPS)
def test_the_example_that_a_student_sees_catches_a_failure_to_centre(problem):
    (one,) = [x for x in assignments() if problem in [p.name for p in x.problems]]
    tests = [cell.source for cell in one.cells if role(cell) == "test"]
    (statements,) = [ast.parse(x).body for x in tests if f"{problem}(" in x]
    last = [ast.unparse(x).startswith("check(") for x in statements].index(True)
    example = ast.unparse(ast.Module(statements[: last + 1], []))
    exec(example, {"np": np, "check": check, problem: changed(problem, {})})
    with pytest.raises(WrongAnswer):
        exec(example, {"np": np, "check": check, problem: changed(problem, UNCENTRED)})
