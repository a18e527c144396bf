"""Uses an equation, by putting one side in the place of the other."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import sympy as sp

from .known import Known
from .letters import Word, flip, rotations
from .polynomials import (
    ONE,
    Monomial,
    Polynomial,
    add,
    monomial,
    multiply,
    scale,
    trace,
    transpose,
)

ROUNDS, TERMS, WAYS = 10, 150, 3  # Reaching a limit means "could not prove", no more.
Rule = Callable[[Monomial, sp.Expr], Polynomial | None]


class Equation(NamedTuple):
    zero: Polynomial  # one side, less the other
    shape: tuple[str, str]
    left: tuple[Monomial, ...] = ()  # the terms that were written on the left

    @property
    def is_scalar(self) -> bool:
        return self.shape == ("1", "1")

    @property
    def heads(self) -> list[Monomial]:
        """The terms that can be looked for, the likeliest to help first."""
        found = [x for x in self.zero if x[0] or (x[1] and self.is_scalar)]
        return sorted(found, key=self._rank)

    def _rank(self, head: Monomial) -> tuple[bool, int, int, Monomial]:
        word, loops = head
        letters = [letter for part in (word, *loops) for letter in part]
        order = max(order_of(letter.name) for letter in letters)
        return head not in self.left, -order, -len(letters), head


def order_of(name: str) -> int:
    """Of a moment: 2 for E[x xᵀ], which Cov(x) = C should replace before E[x]."""
    powers = sum(int(x[0]) - 1 for x in name.split("⟧**")[1:] if x[0].isdigit())
    return name.count("⟦") + powers


def rules_of(equation: Equation, known: Known) -> list[Rule]:
    """The ways to use an equation. S u = λ u gives S u → λ u."""
    zero = equation.zero
    if set(zero) == {ONE}:
        return _solved_for_a_number(zero[ONE], known)[:WAYS]
    rules: list[Rule] = []
    for head in equation.heads:
        if known.is_nonzero(zero[head]):
            body = add([{head: sp.S.One}, scale(zero, -1 / zero[head])])
            rules.append(partial(_first_replacement, head, body))
    return rules[:WAYS]


def _solved_for_a_number(zero: sp.Expr, known: Known) -> list[Rule]:
    """μ − 2 p = 1 gives μ → 2 p + 1."""

    def substitute(x: sp.Expr, value: sp.Expr, key: Monomial, c: sp.Expr) -> object:
        return {key: c.subs(x, value)} if c.has(x) else None

    top = zero.as_numer_denom()[0]
    numbers = [x for x in top.free_symbols if x.is_real and not x.is_integer]
    numbers.sort(key=lambda x: (-order_of(x.name), x.name))
    rules: list = []
    for x in numbers:
        slope = top.diff(x)
        if not slope.has(x) and slope != 0 and known.is_nonzero(slope):
            rules.append(partial(substitute, x, sp.cancel(x - top / slope)))
    return rules


def _first_replacement(
    head: Monomial, body: Polynomial, key: Monomial, c: sp.Expr
) -> Polynomial | None:
    return next(replacements(head, body, key, c), None)


def replacements(
    head: Monomial, body: Polynomial, key: Monomial, c: sp.Expr
) -> Iterator[Polynomial]:
    """The term with `body` in the place of `head`, for each place where that occurs."""
    (head_word, head_loops), (word, loops) = head, key
    for loop in head_loops:
        if loop not in loops:
            return
        at = loops.index(loop)
        loops = loops[:at] + loops[at + 1 :]
    if not head_word:  # 2 (uᵀ u) v → 2 v
        yield multiply(monomial(word, loops, c), body)
        return
    for inner in _in_word(head_word, body, word):
        yield multiply(monomial((), loops, c), inner)
    for at, loop in enumerate(loops):
        for inner in _in_loop(head_word, body, loop):
            yield multiply(inner, monomial(word, loops[:at] + loops[at + 1 :], c))


def _in_word(head: Word, body: Polynomial, word: Word) -> Iterator[Polynomial]:
    """A S u → λ A u, and uᵀ S A → λ uᵀ A"""
    for at in range(len(word)):
        end = at + len(head)
        before, found, after = word[:at], word[at:end], word[end:]
        if found == head:
            yield multiply(monomial(before), body, monomial(after))
        if found == flip(head):
            yield multiply(monomial(before), transpose(body), monomial(after))


def _in_loop(head: Word, body: Polynomial, loop: Word) -> Iterator[Polynomial]:
    """tr(U A Uᵀ) → tr A, by Uᵀ U = I"""
    for turn in rotations(loop):
        if turn[: len(head)] == head:
            yield trace(multiply(body, monomial(turn[len(head) :])), turn[0].rows)


def rewrite(rules: Sequence[Rule], p: Polynomial) -> Polynomial:
    def once(key: Monomial, c: sp.Expr) -> Polynomial:
        for rule in rules:
            result = rule(key, c)
            if result is not None:
                return result
        return {key: c}

    for _ in range(ROUNDS):
        before = p
        p = add(once(key, c) for key, c in before.items())
        if p == before or len(p) > TERMS:
            break
    return p
