"""Every rule that the prover knows about two letters side by side.

A rule gives the letters to put in their place, and a numerical factor, or else None.
"""

from collections.abc import Callable

import sympy as sp

from .letters import Letter, Word, flip, size_value, turned

Replacement = tuple[Word, sp.Expr | int] | None
RULES: list[Callable[[Letter, Letter], Replacement]] = []


def rule(
    function: Callable[[Letter, Letter], Replacement],
) -> Callable[[Letter, Letter], Replacement]:
    RULES.append(function)
    return function


def simplified(a: Letter, b: Letter) -> tuple[Word, sp.Expr | int]:
    for function in RULES:
        if replacement := function(a, b):
            return replacement
    return (a, b), 1


def is_inner_product(a: Letter, b: Letter) -> bool:
    return a.transposed and not b.transposed


@rule
def diagonals_commute(a: Letter, b: Letter) -> Replacement:
    """Λ D → D Λ, D D → D², and D D⁻¹ → I"""
    if not a.kind == b.kind == "diagonal":
        return None
    if a != b.to_the(a.power):
        return (min(a, b), max(a, b)), 1
    power = a.power + b.power
    return (a.to_the(power),) if power else (), 1


@rule
def powers_add(a: Letter, b: Letter) -> Replacement:
    """A A⁻¹ → I, C^½ C^½ → C, and C^½ C → C C^½. But A A stays as two letters."""
    if a.kind not in ("general", "symmetric") or a != b.to_the(a.power):
        return None
    if not a.is_square:
        return None
    power = a.power + b.power
    whole = int(power)
    letters = (a.to_the(1 if whole > 0 else -1),) * abs(whole)
    if power != whole:
        letters += (a.to_the(power - whole),)
    return letters, 1


@rule
def a_diagonal_scales_a_unit(a: Letter, b: Letter) -> Replacement:
    """Λ eⱼ → λⱼ eⱼ"""
    if (a.kind, b.kind) != ("diagonal", "unit"):
        return None
    entry = a._replace(kind="entry", rows="1", columns="1", place=(b.name, b.rows))
    return (entry, b), 1


@rule
def a_diagonal_passes_a_selector(a: Letter, b: Letter) -> Replacement:
    """Λ E → E Λₖ, where E is the first k columns of the identity."""
    if (a.kind, b.kind) != ("diagonal", "selector") or b.transposed:
        return None
    return (b, a._replace(rows=b.columns, columns=b.columns)), 1


@rule
def and_so_from_the_left(a: Letter, b: Letter) -> Replacement:
    """eⱼᵀ Λ → λⱼ eⱼᵀ, and Eᵀ Λ → Λₖ Eᵀ"""
    if a.kind not in ("unit", "selector") or b.kind != "diagonal" or not a.transposed:
        return None
    letters, factor = simplified(b, turned(a))
    return flip(letters), factor


@rule
def units_are_orthonormal(a: Letter, b: Letter) -> Replacement:
    """eⱼᵀ eⱼ → 1, e₁ᵀ e₂ → 0, and Eᵀ E → I"""
    if a.kind not in ("unit", "selector") or not is_inner_product(a, b):
        return None
    if b == turned(a):
        return (), 1
    if a.kind == b.kind == "unit" and a.name.isdigit() and b.name.isdigit():
        return (), 0
    return None


@rule
def ones_add_up(a: Letter, b: Letter) -> Replacement:
    """𝟏ᵀ eⱼ → 1, and 𝟏ᵀ 𝟏 → n"""
    if not is_inner_product(a, b):
        return None
    if {a.kind, b.kind} == {"unit", "ones"}:
        return (), 1
    if a.kind == b.kind == "ones":
        return (), size_value(b.rows)
    return None
