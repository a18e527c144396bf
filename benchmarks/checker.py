"""How quick and how fair the checker is: python -m benchmarks.checker"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from pcalib.algebra import Derivation, derive
from pcalib.algebra.expressions.facts import ORDERS, Fact
from pcalib.algebra.judge.attempt import Attempt
from pcalib.algebra.judge.task import Task
from tests.pcalib.algebra import board
from tests.pcalib.algebra.pages import NOTEBOOKS, tasks_of
from tests.pcalib.algebra.spoiling import CHANGES, variants


def time_the_board() -> None:
    seconds = []
    for notes in board.NOTES.values():
        start = time.process_time()
        derive(notes)
        seconds.append(time.process_time() - start)
    seconds.sort()
    median, most = seconds[len(seconds) // 2], seconds[-1]
    print(f"{len(seconds)} from the board: median {median:.2f} s, most {most:.2f} s")


def spoiled(claim: Fact) -> Iterator[Fact]:
    """One slip of each kind that fits."""
    random = Random(str(claim))
    for change in CHANGES.values():
        if lines := list(variants(claim.right, change)):
            yield replace(claim, right=random.choice(lines))
    if claim.relation in ORDERS:
        yield replace(claim, relation="≥" if claim.relation == "≤" else "≤")


def outcome(attempt: Attempt, claim: Fact) -> str:
    ruling = attempt.judge(claim.relation, claim.right, None)
    if ruling.kind == "unproved":
        has_no_value = "value only if" in str(ruling.said)
        return "told that it may have no value" if has_no_value else "no counterexample"
    if ruling.kind != "false":
        return "still true"
    given = attempt.task.given
    case = given.counterexample(claim) or given.counterexample(claim, further=True)
    for symbol, value in case.values.items():
        is_variance = {"symmetric", "diagonal"} & set(symbol.traits)
        if is_variance and min(value.diagonal()) < 0:
            return "refuted, with a negative entry on a diagonal"
    return "refuted"


def spoil(task: Task) -> Iterator[str]:
    for at, step in enumerate(task.steps):
        above = Derivation(task.given, task.lines[0], task.steps[:at])
        for claim in spoiled(step.claim):
            found = outcome(Attempt(task, above), claim)
            if found == "no counterexample" or "negative" in found:
                print(f"  {found}: {claim}")
            yield found


def main() -> None:
    time_the_board()
    tasks = [task for path in NOTEBOOKS for task in tasks_of(path)]
    outcomes = Counter(found for task in tasks for found in spoil(task))
    steps = sum(len(task.steps) for task in tasks)
    print(
        f"{outcomes.total()} spoiled lines, from {steps} steps of {len(tasks)} panels"
    )
    for found, count in outcomes.most_common():
        print(f"{count:6}  {found}")


if __name__ == "__main__":
    main()
