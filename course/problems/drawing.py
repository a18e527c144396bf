"""Draws problems from a family, and holds each to the rules."""

import itertools
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from course.errors import CourseError, Malformed
from course.problems.dice import Dice
from course.problems.model import Part, Printout, Problem, ScreePlot, Table, Use
from course.problems.text import CONTROL, pieces

MOST_ATTEMPTS = 5000
MOST_REPEATS = 300  # after this many draws with nothing new, a family has run out

Recipe = Callable[[Dice], Problem]


class Unfit(Exception):
    """These numbers will not do."""


def require(condition: object) -> None:
    """Unless this holds, the problem is drawn again."""
    if not condition:
        raise Unfit


@dataclass(frozen=True)
class Family:
    name: str
    title: str
    chapter: int | None
    recipe: Recipe

    def draw(self, seed: int | str) -> Problem:
        """One problem, of any use, in which no slip gives the right answer."""
        try:
            return self._draw(Dice(f"{self.name}/{seed}"))
        except Exception as error:
            raise self.blamed_for(error) from error

    def draws(self, seed: int | str, use: Use) -> Iterator[Problem]:
        """Problems for one use, which all differ, until the family runs out."""
        seen: set[str] = set()
        newest = 0
        for count in itertools.count():
            if count - newest > MOST_REPEATS:
                return
            problem = self.draw(f"{seed}/{count}")
            if problem.use == use and problem.fingerprint not in seen:
                seen.add(problem.fingerprint)
                newest = count
                yield problem

    def used_up(self, use: Use) -> CourseError:
        return CourseError(
            f"The family {self.name} has too few different problems left for this "
            f"{'sheet' if use == 'practice' else use}. A third of a family's problems "
            "are for practice, a third for quizzes and a third for exams, and no paper "
            "repeats one. Draw its numbers from wider ranges, or set it less often."
        )

    def blamed_for(self, error: Exception) -> Malformed:
        code = self.recipe.__code__
        fault = described(error, code.co_filename, code.co_firstlineno)
        return Malformed(f"The family {self.name} is at fault, in {fault}")

    def _draw(self, dice: Dice) -> Problem:
        obstacle = "what it requires never holds"
        for _ in range(MOST_ATTEMPTS):
            try:
                problem = self.recipe(dice)
            except Unfit:
                continue
            _check_structure(problem)
            if confusion := _confusion(problem):
                obstacle = confusion
                continue
            _check_texts(problem)
            return replace(problem, family=self.name, title=self.title)
        raise Malformed(f"No draw in {MOST_ATTEMPTS} would do, because {obstacle}.")


def family(title: str, chapter: int | None = None) -> Callable[[Recipe], Family]:
    """Make a family of a function from dice to a problem. It takes the same name."""
    if not isinstance(title, str) or not title.strip() or not title.isprintable():
        raise Malformed('A family needs a title of one line: @family(title="…").')
    if chapter is not None and type(chapter) is not int:
        raise Malformed(f"A family's chapter is a whole number, and not {chapter!r}.")
    return lambda recipe: Family(recipe.__name__, title, chapter, recipe)


def described(error: Exception, file: str, line: int) -> str:
    """What went wrong, with the last line of the author's file that led to it."""
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == file:
            line = frame.lineno or line
    kind = "" if isinstance(error, Malformed) else f"{type(error).__name__}: "
    return f"{file}, line {line}.\n{kind}{error}"


def _confusion(problem: Problem) -> str | None:
    """A slip must be told from the right answer, and from every other slip."""
    for part in problem.parts:
        for slip in part.slips:
            if part.could_confuse(slip.value, part.value):
                return f"the slip {slip.name!r} gives the right answer"
        for one, other in itertools.combinations(part.slips, 2):
            if part.could_confuse(one.value, other.value):
                return f"the slips {one.name!r} and {other.name!r} give the same answer"
    return None


def _check_structure(problem: Problem) -> None:
    if not isinstance(problem, Problem):
        raise Malformed(f"It must return a Problem, and returned {problem!r}.")
    parts = problem.parts if isinstance(problem.parts, list | tuple) else []
    if not 1 <= len(parts) <= 26 or not all(isinstance(part, Part) for part in parts):
        raise Malformed("`parts` is a list of what `ask` or `ask_which` returns.")
    _check_exhibit(problem.exhibit)


def _check_exhibit(exhibit: object) -> None:
    match exhibit:
        case Table(rows):
            if len({len(row) for row in rows}) != 1:
                raise Malformed("Each row of a table needs one cell for each heading.")
        case ScreePlot(variances):
            if not 0 <= min(variances) <= max(variances) <= 30:
                raise Malformed("A scree plot's grid has room for heights of 0 to 30.")
        case Printout(text):
            if CONTROL.search(text):
                raise Malformed("A printout is set out with spaces, and not with tabs.")
        case None:
            pass
        case _:
            raise Malformed("`exhibit` is a table(…), a Printout or a ScreePlot.")


def _check_texts(problem: Problem) -> None:
    for text in problem.texts():
        if not isinstance(text, str):
            raise Malformed(f"{text!r} stands where there should be text.")
        pieces(text)
