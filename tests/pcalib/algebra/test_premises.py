"""All that a result rests on is printed, and no more is assumed than it needs."""

import pickle
from itertools import combinations

import pytest

from pcalib.algebra import (
    FalseStep,
    Given,
    Sum,
    at_most,
    d,
    entries,
    equal,
    first_k,
    gradient,
    index,
    k,
    let,
    matrix,
    n,
    norm2,
    orthonormal,
    r,
    scalar,
    trace,
)
from pcalib.algebra import settings as s
from pcalib.algebra.examples.finder import counterexample
from pcalib.algebra.settings import S, U, X, i, j, lam, q, u, x, xbar

mu, p = scalar("mu"), scalar("p", positive=True)


def test_an_assumed_goal_is_in_plain_sight():
    goal = equal(u.T @ S @ u, mu)
    assert "Given: uᵀ S u = μ" in str(Given(goal).start(goal.left).equals(mu, by=goal))


def test_traits_definitions_and_gaps_are_printed():
    w = let("w", p * norm2(S @ u))
    shown = str(Given().start(mu).at_most(w + mu + 1, gap=w + 1))
    for premise in "symmetric", "positive", "w = p ‖S u‖²", "w + 1 ≥ 0":
        assert premise in shown


def test_hypotheses_and_sizes_of_a_cited_result_are_printed():
    given = Given(s.unit_u)
    lemma = given.start(u.T @ u).equals(1 + 0 * lam[k + 1], by=s.unit_u).equals(1)
    shown = str(given.start(2 * u.T @ u).equals(2, by=lemma))
    assert "Given: uᵀ u = 1" in shown and "k + 1 ≤ d" in shown


def test_a_step_on_examples_rests_on_every_hypothesis():
    shown = str(Given(s.unit_u).start(norm2(u)).equals(1, examples_only=True))
    assert "Given: uᵀ u = 1" in shown and "proved" not in shown


def test_examples_assume_k_at_most_d_only_where_that_is_printed():
    with pytest.raises(FalseStep):
        Given().start(k).at_most(d, examples_only=True)
    assert "For: k ≤ d" in str(Given().start(k).at_most(d, gap=Sum(j > k, 1)))


def test_a_quoted_theorem_says_so():
    shown = Given(s.spectral).start(S).equals(s.spectral.right, by=s.spectral)
    assert "quoted theorem" in str(shown)


def test_dividing_by_n_minus_1_asks_for_two_observations():
    assert "n ≥ 2" in str(Given().start((n - 1) * mu / (n - 1)).equals(mu))


def test_nothing_cancels_before_it_is_seen():
    assert str(p / p) == "(p/p)" and str(mu - mu) == "μ - μ"


def test_bars_grow_and_long_lines_can_break():
    long = sum((Sum(i, x[i]) for _ in range(12)), xbar)
    shown = Given().start(long + 0 * norm2(Sum(i, x[i])) * u).equals(long)
    assert r"\left\lVert" in shown._repr_html_()
    assert shown._repr_html_().count("<wbr>") >= 24
    assert max(x.count(r"\sum") for x in shown._repr_latex_().splitlines()) < 12


SETTINGS = [s.centred_data, s.eigendecomposition, s.orthonormal_U, s.unit_u]


@pytest.mark.parametrize("pair", list(combinations(SETTINGS, 2))[1:])
def test_ready_made_settings_combine_and_cover_several_sizes(pair):
    sizes = [example.sizes for example in Given(*pair).examples_for([])]
    assert len(sizes) >= 5
    assert any(size["n"] < size["d"] for size in sizes)
    assert any(1 < size["k"] < size["d"] for size in sizes)


def test_ky_fan_needs_no_positive_eigenvalues():
    given = Given(s.eigendecomposition, s.orthonormal_U)
    w = let("w_j", norm2(U.T @ q[j]))
    at_most_one = given.start(w).at_most(
        1, by=[s.orthonormal_U, s.orthonormal_Q], gap=norm2(q[j] - U @ U.T @ q[j])
    )
    total = given.start(Sum(j, w)).equals(k, by=[s.complete_Q, s.orthonormal_U])
    gap = Sum(j <= k, (lam[j] - lam[k]) * (1 - w)) + Sum(j > k, (lam[k] - lam[j]) * w)
    cited = [s.spectral, s.kept_are_larger, s.dropped_are_smaller, at_most_one, total]
    bound = given.start(trace(U.T @ S @ U)).at_most(
        Sum(j <= k, lam[j]), by=cited, gap=gap
    )
    assert bound.label == "proved for all sizes" and "positive" not in str(bound)


def test_the_truncated_svd_needs_no_exact_rank():
    W, V = matrix("W", n, r), matrix("V", d, r)
    Sigma, l = matrix("Sigma", r, r, "diagonal"), index("l", r)
    given = Given(equal(X, W @ Sigma @ V.T), orthonormal(W), orthonormal(V))
    error = norm2(X - first_k(W) @ first_k(Sigma) @ first_k(V).T)
    dropped = Sum(l > k, entries(Sigma, "sigma")[l] ** 2)
    result = given.start(error).equals(dropped, by=given.hypotheses)
    assert "k ≤ r" in str(result)
    assert counterexample(given.examples_for([]), equal(error, 0))


def test_only_the_strongest_limit_on_a_size_is_printed():
    counted = Given().start(q[2] + q[4] + q[3]).equals(q[4] + q[3] + q[2])
    assert str(counted).splitlines()[0].endswith("(d × d); 4 ≤ d")
    beyond = Given().start(q[k] + q[k + 1]).equals(q[k + 1] + q[k])
    assert str(beyond).splitlines()[0].endswith("(d × d); k + 1 ≤ d")


def test_nothing_else_does():
    assert "n ≥ 2" not in str(Given().start(norm2(X)).equals(trace(X.T @ X)))
    with pytest.raises(FalseStep, match="n = 1"):
        Given().start(2).at_most(n, examples_only=True)


def test_a_mark_on_a_hypothesis_is_printed_however_it_is_cited():
    given = Given(at_most(mu, p, "the bound", argued=True))
    shown = given.start(mu).at_most(p, by=at_most(mu, p))
    assert "μ ≤ p (argued in words: the bound)" in str(shown)


def test_a_gradient_says_what_it_holds_fixed():
    nu = scalar("nu")
    given = Given(equal(mu, u.T @ S @ u), equal(nu, 2 * mu))
    for symbol in mu, nu:
        shown = given.start(gradient(symbol, u)).equals(0)
        assert f"Holding: {symbol} fixed as u moves" in str(shown)
        assert "Holding" in shown._repr_html_() and "Holding" in shown._repr_latex_()
    with pytest.raises(FalseStep, match="derivative in u holds μ fixed"):
        given.start(gradient(mu, u)).equals(2 * S @ u)
    assert "Holding" not in str(Given(s.unit_u).start(gradient(mu, u)).equals(0))


def test_a_derivation_can_be_pickled():
    chain = Given(s.unit_u).start(norm2(u)).equals(1, by=s.unit_u)
    assert str(pickle.loads(pickle.dumps(chain))) == str(chain)
