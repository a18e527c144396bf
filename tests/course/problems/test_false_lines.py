"""The book's checker is given each line of a derivation, just as it is printed."""

import pytest

from course.problems.catalogue import book_families
from pcalib import algebra
from pcalib.algebra import FalseStep, d, equal, let, orthonormal, vector
from pcalib.algebra.settings import S, U, orthonormal_U, u
from tests.course.problems.reading import Formula, Given

FAMILIES = [family for family in book_families() if "false_line" in family.name]
q, v, c, y = (vector(name, d) for name in "qvcy")
LETTERS = dict(S=S, U=U, u=u, q=q, v=v, c=c, y=y, z=let("z", U.T @ y))


class Algebra:
    """What the signs in a formula mean, for the checker's terms."""

    def times(self, left, right):
        return left * right if isinstance(left, int) else left @ right

    def transposed(self, term):
        return term.T

    def squared_length(self, term):
        return algebra.norm2(term)

    def gradient(self, function, names):
        return algebra.gradient(function(names), u)


def hypotheses(problem):
    if problem.family == "false_line_variance":
        eigenvalue = Given(problem).formula("S q")(q=1)
        return [orthonormal(q), equal(S @ q, eigenvalue * q)]
    return [orthonormal_U] if problem.family == "false_line_projection" else []


@pytest.mark.parametrize("false", range(4))
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_the_true_lines_are_proved_and_the_false_one_is_refuted(family, false):
    problems = (family.draw(seed) for seed in range(100))
    problem = next(one for one in problems if one.parts[0].value == (false,))
    lines = [Formula(line, Algebra())(**LETTERS) for line in Given(problem).lines()]
    facts = hypotheses(problem)
    for place in range(4):
        start = algebra.Given(*facts).start(lines[place])
        if place == false:
            with pytest.raises(FalseStep):
                start.equals(lines[place + 1], by=facts)
        else:
            start.equals(lines[place + 1], by=facts)
