"""One rule for each operation. A new word adds its own, in its own file."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Rule = TypeVar("Rule", bound=Callable[..., Any])

# Such an operation only gives another look to its first argument, which is its meaning.
ALIASES = {"let", "part", "first", "bracket"}


class Table(Generic[Rule]):
    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}

    def of(self, *operations: str) -> Callable[[Rule], Rule]:
        """Decorates the rule for these operations. "alias" stands for all ALIASES."""

        def enter(rule: Rule) -> Rule:
            self.rules.update(dict.fromkeys(operations, rule))
            return rule

        return enter

    def get(self, operation: str) -> Rule | None:
        if operation not in self.rules and operation in ALIASES:
            return self.rules.get("alias")
        return self.rules.get(operation)

    def __getitem__(self, operation: str) -> Rule:
        rule = self.get(operation)
        if rule is None:
            raise KeyError(f"no rule for {operation!r}")
        return rule
