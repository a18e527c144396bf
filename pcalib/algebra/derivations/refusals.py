"""What to tell the writer of a line that is unproved, or has no value."""

from collections.abc import Sequence

from ..expressions.errors import Unconditioned, Unexampled, Unproved
from ..expressions.facts import Fact
from ..expressions.terms import Term
from ..expressions.vocabulary import LARGEST
from ..proof.prover import proves

TOO_SMALL = (
    "the examples found are too small to show anything, so they are no evidence: "
    "give the hypotheses a recipe= that builds larger ones"
)


def unproved(
    claim: Fact,
    cited: list[Fact],
    gap: Term | None,
    hypotheses: Sequence[Fact],
    evidence: bool,
) -> Unproved:
    held = "though it held on every example" if evidence else f"and {TOO_SMALL}"
    helpful = (x for x in hypotheses if proves(claim, [*cited, x], gap, thorough=False))
    advice = "Take a smaller step, or cite what it uses with by=."
    if fact := next(helpful, None):
        advice = f"It needs the hypothesis {fact}: cite that with by=."
    elif gap is not None:
        advice = (
            f"The gap, {gap}, must equal the difference of the sides and be "
            "built from squares and cited inequalities: give one with gap=."
        )
    return Unproved(f"could not prove {claim}, {held}.\n{advice}")


def unconditioned(condition: Fact) -> Unconditioned:
    x = condition.left
    where = f", where={condition.where}" if condition.where else ""
    is_inverted = condition.relation == "≠" and not x.is_scalar
    cure = f"invertible({x})" if is_inverted else f"positive({x}{where})"
    refusal = Unconditioned(f"{obstacle(condition)}: add the hypothesis {cure}")
    refusal.condition = condition
    return refusal


def obstacle(condition: Fact) -> str:
    x = condition.left
    if condition.relation == ">":
        return f"cannot take a root of {x}" + ", nor its logarithm" * x.is_scalar
    return f"cannot divide by {x}" if x.is_scalar else f"cannot invert {x}"


def no_example(facts: Sequence[Fact]) -> Unexampled:
    return Unexampled(
        f"found no example that satisfies all of {list(facts)}: they contradict "
        f"each other, or need a size above {LARGEST}, or need a recipe="
    )
