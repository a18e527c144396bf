"""Whatever a student types gets a right answer or a message that names the cause."""

import math
from functools import reduce
from operator import add, matmul

import numpy as np
import pytest
import sympy as sp

from pcalib.algebra import (
    Exercise,
    FalseStep,
    Given,
    IllFormed,
    Sum,
    Unproved,
    at_most,
    bracket,
    columns,
    d,
    entries,
    equal,
    first_k,
    gradient,
    identity,
    index,
    inverse,
    k,
    let,
    matrix,
    n,
    norm2,
    orthonormal,
    positive,
    scalar,
    trace,
    vector,
)
from pcalib.algebra import settings as s
from pcalib.algebra.proof.prover import proves
from pcalib.algebra.settings import Lambda, Q, S, U, X, i, j, lam, q, u, x

mu, p, v = scalar("mu"), scalar("p", positive=True), vector("v", d)
start = Given().start

ILL_FORMED = [
    (lambda: U @ U, r"U \(d × k\) by U \(d × k\)"),
    (lambda: u + 1, r"u \(d × 1\) and 1 \(1 × 1\)"),
    (lambda: S * u, "with @"),
    (lambda: S**2, "use @ or inverse"),
    (lambda: 1 / S, r"cannot divide by S \(d × d\)"),
    (lambda: u / v, "cannot divide by v"),
    (lambda: Given(letters="NDM"), "renames the sizes"),
    (lambda: start(u).equals(u.T), "differ in shape"),
    (lambda: start(mu - mu).equals(0).equals(u - u), "differ in shape"),
    (lambda: start(u).at_most(v), "no order"),
    (lambda: trace(U), "not square"),
    (lambda: start(inverse(S)), r"add the hypothesis invertible\(S\)"),
    (lambda: inverse(U), "not square"),
    (lambda: start(mu**0.5), r"root of μ.*: add the hypothesis positive\(μ\)"),
    (lambda: S**k, "only a number can be raised"),
    (lambda: (mu + 1) ** 1000, "a power is a number"),
    (lambda: 1 / 3 * u, "rounded"),
    (lambda: (0.1 + 0.2) * u, "rounded"),
    (lambda: math.inf * u, "rounded"),
    (lambda: float("nan") * u, "rounded"),
    (lambda: Given(u.T @ u == 1), r"write equal\(a, b\)"),
    (lambda: start(mu).equals(mu == mu), r"write equal\(a, b\)"),
    (lambda: mu < 1, "at_most"),
    (lambda: mu <= 1, "at_most"),
    (lambda: mu >= 0, "at_most"),
    (lambda: mu > p, "at_most"),
    (lambda: j < k, "only j <= k and j > k"),
    (lambda: 1 <= j <= k, "only j <= k and j > k"),
    (lambda: at_most(lam[j], 1, where=j == k), "where= takes"),
    (lambda: Given(start(u).equals(u)), "by="),
    (lambda: start(u).equals(u, by="symmetry"), "why="),
    (lambda: start(u).equals(u, why=s.unit_u), "text and terms"),
    (lambda: start(u.T @ u).equals(1, by=s.unit_u), "not among the hypotheses"),
    (lambda: start(0).at_most(p).at_least(0), "both ≤ and ≥"),
    (lambda: Exercise(s.centred_data, s.unit_u), r"write Exercise\(Given"),
    (lambda: i * 2, "an index belongs"),
    (lambda: i / 2, "an index belongs"),
    (lambda: i + 1, "an index belongs"),
    (lambda: -i, "an index belongs"),
    (lambda: i.T @ X, "an index belongs"),
    (lambda: Sum(i, i), "an index belongs"),
    (lambda: Sum(range(3), mu), "not an index"),
    (lambda: Sum(x[i], (i, 1, n)), "not an index"),
    (lambda: X[i], r"rows\(\)"),
    (lambda: x[0], "a subscript is"),
    (lambda: x[j], "does not run from 1 to n"),
    (lambda: x[9], "1 to 8"),
    (lambda: Given(at_most(9, d)), "a size above 8"),
    (lambda: Given(at_most(lam[j], 1, j <= k)), "where=j ≤ k"),
    (lambda: start(0).at_most(p, by=s.kept_are_larger), "for j ≤ k is not among"),
    (lambda: first_k(s.Xc), "without a subscript"),
    (lambda: np.linalg.norm(u), r"norm2\(u\)"),
    (lambda: np.sqrt(p), r"\*\* 0.5"),
    (lambda: math.sqrt(p), r"\*\* 0.5"),
    (lambda: sp.sqrt(p), r"\*\* 0.5"),
    (lambda: u.dot(u), "u.T @ v"),
    (lambda: S ^ 2, "S @ S"),
    (lambda: x.T, r"x\[i\].T"),
    (lambda: Q[:, :k], r"first_k\(\)"),
    (lambda: positive(U), "nor square"),
    (lambda: Given(recipe="unit_u"), "no hypothesis"),
    (lambda: Given(letters={u: "N"}), "renames the sizes"),
    (lambda: Given(letters={n: "N}"}), "no name"),
    (lambda: start(u).equals(u).equals(u).equals(u).on_one_line(), "one or two"),
    (lambda: vector("w", 3), "a size is"),
    (lambda: matrix("A", d, k, "symmetric"), "must be square"),
    (lambda: gradient(u, u), "not a number"),
    (lambda: gradient(trace(S), columns(S, "s")[1]), "cannot vary"),
    (lambda: Given(s.unit_u, equal(u, 0)), "no example"),
    (lambda: Given(at_most(p, 0)), "no example"),
    (lambda: Given(orthonormal(U.T), at_most(k + 1, d)), "no example"),
]


@pytest.mark.parametrize("attempt, message", ILL_FORMED)
def test_nonsense_is_named(attempt, message):
    with pytest.raises(IllFormed, match=message):
        attempt()


@pytest.mark.parametrize(
    "foreign", [[1, 2], np.eye(2), sp.Symbol("mu"), sp.eye(2), "u", x], ids=type
)
def test_other_kinds_of_object_are_refused_everywhere(foreign):
    uses = [start, start(u).equals, trace, norm2, inverse, bracket, first_k]
    uses += [orthonormal, lambda x: Sum(i, x), lambda x: gradient(x, u)]
    uses += [lambda x: u + x, lambda x: x * u, lambda x: S @ x, lambda x: x @ u]
    uses += [lambda x: entries(x, "a"), lambda x: columns(x, "a")]
    for use in uses:
        with pytest.raises(TypeError, match="expected a term or a number"):
            use(foreign)


@pytest.mark.parametrize("half", [0.5, np.float64(0.5), sp.Rational(1, 2)])
def test_exact_numbers_of_any_type_are_welcome(half):
    assert start(half * u).equals(u / np.int64(2)).label == "proved for all sizes"


def test_settings_can_be_cited_beside_single_facts():
    given = Given(s.centred_data, s.unit_u)
    line = s.Xc.T @ s.Xc / (n - 1)
    given.start(S * (u.T @ u)).equals(line, by=[s.centred_data, s.unit_u])


def test_a_counterexample_is_small_and_true():
    with pytest.raises(FalseStep, match="d = 2, k = 1") as refusal:
        Given(s.orthonormal_U).start(U @ U.T).equals(identity(d))
    lines = str(refusal.value).splitlines()
    shown = sp.Matrix(sp.sympify(lines[2].partition("=")[2]))
    assert shown.T * shown == sp.eye(1)
    assert f"The left side is {(shown * shown.T).tolist()}" in lines[-1]


def test_a_true_step_without_a_proof_is_not_called_false():
    with pytest.raises(Unproved, match="could not prove"):
        start((u.T @ v) ** 2).at_most(norm2(u) * norm2(v))
    with pytest.raises(Unproved, match="needs the hypothesis uᵀ u = 1"):
        Given(s.unit_u).start(u.T @ u).equals(1)


def test_the_weaker_label_is_inherited():
    left, right = (u.T @ v) ** 2, norm2(u) * norm2(v)
    lemma = start(left).at_most(right, examples_only=True)
    result = start(2 * left).at_most(2 * right, by=lemma, gap=2 * (right - left))
    assert lemma.label == result.label == "checked on examples"


l = index("l", d)
step_down = lam[k] - lam[j]
FALSE_CLAIMS = {
    "a hypothesis holds at a point, so it has no gradient": (
        equal(gradient(u.T @ u, u), 0),
        [s.unit_u],
        None,
    ),
    "nor has one that mentions an index": (
        equal(gradient(Sum(j, (q[j].T @ u) ** 2), Q), 0),
        [equal(q[j].T @ u, 1)],
        None,
    ),
    "two indices may differ": (equal(q[j].T @ q[l], 1), [s.orthonormal_Q], None),
    "or agree": (equal(q[j].T @ q[l], 0), [s.orthonormal_Q], None),
    "k may be 1": (equal(q[k].T @ q[1], 0), [s.orthonormal_Q], None),
    "a factor may be zero": (equal(u, v), [equal(mu * u, mu * v)], None),
    "so may d - k": (equal(mu, 0), [equal((d - k) * mu, 0)], None),
    "a square has two roots": (equal(mu, p), [equal(mu**2, p**2)], None),
    "equal traces": (equal(S, Lambda), [equal(trace(S), trace(Lambda))], None),
    "a gap must be the difference": (at_most(0, mu), [], mu**2),
    "an odd power": (at_most(0, mu**3), [], mu**3),
    "a fact about j > k, for every j": (
        at_most(0, Sum(j, step_down)),
        [s.dropped_are_smaller],
        Sum(j, step_down),
    ),
    "a fact about j > k, in an inner sum over every j": (
        at_most(0, Sum(j > k, Sum(j, step_down))),
        [s.dropped_are_smaller],
        Sum(j > k, Sum(j, step_down)),
    ),
}


@pytest.mark.parametrize("why_not", FALSE_CLAIMS)
def test_tempting_fallacies_are_not_proved(why_not):
    assert not proves(*FALSE_CLAIMS[why_not])


LOOK_ALIKES = [
    lambda: start(let("u", S @ u)).equals(S @ u),
    lambda: start(mu).equals(scalar("mu", positive=True)),
    lambda: start(scalar("lambda")).equals(scalar("lamda")),
    lambda: start(lam[1]).equals(scalar("lambda_1")),
    lambda: start(q[1]).equals(columns(S, "q")[1]),
    lambda: start(first_k(Q).T @ columns(Q, "Q")[k]).equals(0),
    lambda: start(identity(d)).equals(let("I_d", 2 * identity(d))),
    lambda: start(trace(S)).equals(let("d", trace(S))),
    lambda: start(Sum(j <= k, 1)).equals(let("k", 2)),
    lambda: start(lam[j] * x[index("j", n)]),
]


@pytest.mark.parametrize("attempt", LOOK_ALIKES)
def test_two_things_cannot_share_a_printed_name(attempt):
    with pytest.raises(IllFormed, match="both called"):
        attempt()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: let("z", u.T @ x[i]),
        lambda: entries(x[i], "a"),
        lambda: start(Sum(j, scalar("w_j"))),
        lambda: scalar("tr"),
        lambda: scalar("unorm"),
        lambda: matrix("Alpha", d, d),
        lambda: scalar(r"a} + {b"),
    ],
)
def test_a_name_cannot_hide_or_feign_anything(attempt):
    with pytest.raises(IllFormed):
        attempt()


@pytest.mark.parametrize("divisor", [mu, d - 1, n - 2, norm2(u), lam[1], 0], ids=str)
def test_nothing_that_may_be_zero_divides(divisor):
    with pytest.raises(IllFormed, match="cannot divide"):
        start(mu / divisor)


def test_a_decimal_is_read_as_it_was_typed():
    assert start(0.1 * u).equals(u / 10).is_proved


def test_a_recipe_may_be_one_equation():
    assert len(Given(at_most(norm2(u), 1), recipe=s.unit_u).examples_for([])) > 5


A, B = matrix("A", d, d), matrix("B", d, d)


def test_examples_too_small_to_show_anything_are_no_evidence():
    for options in {}, {"examples_only": True}:
        with pytest.raises(Unproved, match="too small to show anything"):
            Given(at_most(d, 1)).start(A @ B).equals(B @ A, **options)


@pytest.mark.parametrize("length", [2, 4])
def test_equations_that_are_not_linear_get_examples(length):
    with pytest.raises(FalseStep):
        Given(equal(norm2(v), length)).start(A @ B).equals(B @ A, examples_only=True)


@pytest.mark.parametrize(
    "limit", [at_most(5, d), equal(d, 3 * k + 1), at_most(5, k), at_most(8, d)]
)
def test_larger_sizes_get_examples(limit):
    with pytest.raises(FalseStep):
        Given(limit, s.orthonormal_U, s.largest_first).start(A @ B).equals(B @ A)


def test_so_does_a_line_that_needs_them():
    with pytest.raises(FalseStep, match="d = 6"):
        start(q[6]).equals(q[1])


def test_a_counterexample_is_kept_as_data():
    with pytest.raises(FalseStep) as refusal:
        Given(s.eigendecomposition).start(lam[j] * (u.T @ u)).equals(u.T @ S @ u)
    found = refusal.value.counterexample
    at, column = found.values[j][0] - 1, found.values[u]
    assert found.sizes == {"d": len(column)} and str(found) == str(refusal.value)
    assert found.left == found.values[Lambda][at, at] * column.T * column
    assert found.right == column.T * found.values[S] * column != found.left


a = entries(let("a", Q.T @ u), "a")
SLIPS = [
    (u.T @ S @ u, lam[1]),
    (u.T @ S @ u, Sum(j, lam[j] * a[j])),
    (u.T @ S @ u, Sum(j, lam[j] ** 2 * a[j] ** 2)),
    (u.T @ S @ u, u.T @ Lambda @ u),
    (Sum(j, a[j]), 1),
    (Sum(j <= k, a[j] ** 2), 1),
    (S @ Q, Lambda @ Q),
    (Q, Q.T),
]


@pytest.mark.parametrize("left, right", SLIPS, ids=str)
def test_a_counterexample_uses_small_whole_numbers_if_it_can(left, right):
    with pytest.raises(FalseStep) as refusal:
        Given(s.eigendecomposition, s.unit_u).start(left).equals(right)
    found = refusal.value.counterexample
    numbers = [x for value in found.values.values() for x in value]
    assert all(x.is_Integer and abs(x) < 30 for x in numbers)


def doubled(term, times, join):
    return reduce(lambda x, _: join(x, x), range(times), term)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: reduce(matmul, [A + B] * 16),
        lambda: gradient(trace(reduce(matmul, [A + B] * 10)), A),
        lambda: reduce(add, [u] * 300),
        lambda: doubled(A, 60, matmul),
        lambda: doubled(mu, 9, lambda x, _: x**12),
        lambda: doubled(mu, 20, lambda x, _: Sum(j, lam[j] * x)),
        lambda: doubled(mu**9, 9, lambda x, _: gradient(x, mu)),
        lambda: (mu + p + norm2(u) + trace(A) + trace(B) + 1) ** 12,
    ],
)
def test_an_expression_past_the_limits_is_refused_as_it_is_built(attempt):
    with pytest.raises(IllFormed, match="too large: an expression may"):
        attempt()


def test_one_just_inside_them_is_proved_and_printed():
    long = reduce(add, [u] * 95)
    assert "95 u" in start(long).equals(95 * u).latex()
