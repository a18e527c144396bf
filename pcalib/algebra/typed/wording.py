"""Puts the cure in a refusal as a line to type, in place of Python."""

from ..derivations.refusals import obstacle
from ..expressions.errors import Refused, Unconditioned
from ..expressions.facts import Fact
from .writing import as_typed

CURES = {
    "or need a recipe=": "or are too hard to solve: a line “recipe …” can build one",
    "give the hypotheses a recipe= that": "add a line “recipe …” that",
    "define with let() what": "define with let what",
    "make it with entries(), rows() or columns()": "declare it as in “x: rows of X”",
}


def in_typed_words(refusal: Refused, size_names: tuple[str, ...]) -> Refused:
    said = str(refusal)
    if isinstance(refusal, Unconditioned) and refusal.line is None:
        cure = _given_line(refusal.condition, size_names)
        said = f"{obstacle(refusal.condition)}: add the line “{cure}” above."
        said = said[0].upper() + said[1:]
    for in_python, typed in CURES.items():
        said = said.replace(in_python, typed)
    refusal.args = (said,)
    return refusal


def _given_line(condition: Fact, size_names: tuple[str, ...]) -> str:
    subject = as_typed(condition.left, size_names)
    where = f" for {as_typed(condition.where, size_names)}" if condition.where else ""
    if condition.left.is_scalar:
        return f"given {subject} {'>' if condition.relation == '>' else '!='} 0{where}"
    kind = "positive" if condition.relation == ">" else "invertible"
    return f"given {subject} {kind}{where}"
