"""A line may divide, invert or take a root only under a condition that is printed."""

import re

import pytest

from pcalib.algebra import (
    Exercise,
    FalseStep,
    Given,
    IllFormed,
    Sum,
    at_least,
    at_most,
    d,
    entries,
    equal,
    first_k,
    gradient,
    identity,
    index,
    inverse,
    invertible,
    k,
    let,
    matrix,
    norm2,
    positive,
    scalar,
    trace,
    vector,
)
from pcalib.algebra import settings as s
from pcalib.algebra.proof.prover import holds, proves
from pcalib.algebra.settings import Lambda, S, U, X, i, j, lam, u, x
from tests.pcalib.algebra import textbook

mu, nu, v, l = scalar("mu"), scalar("nu"), vector("v", d), index("l", d)
A, B, I = matrix("A", d, d), matrix("B", d, d), identity(d)
kept = positive(lam[j], where=j <= k)


@pytest.mark.parametrize("name", textbook.NAMES)
def test_without_a_condition_the_line_is_refused(name, monkeypatch):
    monkeypatch.setattr(Given, "test", lambda *_: None)  # the other tests do that
    chain = getattr(textbook, name)()
    for condition in (y for y in chain.hypotheses if y.relation in ">≠"):
        assert str(condition).partition(" for")[0] in str(chain)
        others = [x for x in chain.given.hypotheses if x != condition]
        if holds(condition, others):
            continue
        with pytest.raises(IllFormed, match="add the hypothesis (positive|invertible)"):
            Given(others).needs(chain.terms)


@pytest.mark.parametrize(
    "hypotheses, line, wanted",
    [
        ([], u / (u.T @ u), "positive(uᵀ u)"),
        ([], norm2(v) ** -0.5, "positive(‖v‖²)"),
        ([], inverse(X.T @ X), "invertible(Xᵀ X)"),
        ([], Sum(j <= k, 1 / lam[j]), "positive(λ[j], where=j ≤ k)"),
        ([], 0 * (1 / mu), "positive(μ)"),
        ([], gradient(1 / mu, u), "positive(μ)"),
        ([at_least(mu, 0)], 1 / mu, "positive(μ)"),
        ([invertible(mu)], mu**0.5, "positive(μ)"),
        ([positive(mu * nu)], mu**0.5, "positive(μ)"),
        ([kept], Sum(j, 1 / lam[j]), "positive(λ[j])"),
        ([kept], Sum(j <= k, Sum(j, 1 / lam[j])), "positive(λ[j])"),
        ([kept], Sum(j <= k, Sum(l, 1 / lam[l])), "positive(λ[l])"),
        ([kept], 1 / lam[k + 1], "positive(λ[k + 1])"),
        ([kept], inverse(Lambda), "invertible(Λ)"),
        ([positive(lam[j])], 1 / Sum(j > k, lam[j]), "positive(Σ[j=k+1..d] λ[j])"),
        ([positive(entries(S, "s")[j])], inverse(S), "invertible(S)"),
        ([invertible(U.T @ U)], inverse(U @ U.T), "invertible(U Uᵀ)"),
        ([invertible(A), invertible(B)], inverse(A + B), "invertible(A + B)"),
    ],
    ids=str,
)
def test_the_refusal_names_the_hypothesis_to_add(hypotheses, line, wanted):
    given, message = Given(hypotheses), re.escape(f"add the hypothesis {wanted}")
    for use in (
        lambda: given.start(line),
        lambda: given.start(0).equals(line - line),
        lambda: given.start(mu).equals(mu, why=(line,)),
        lambda: Given(given, equal(line, line)),
        lambda: Exercise(given, equal(line, line)),
    ):
        with pytest.raises(IllFormed, match=message):
            use()


def test_a_hypothesis_cannot_be_its_own_condition():
    with pytest.raises(IllFormed, match="cannot divide"):
        Given(positive(1 / mu))


def test_the_condition_of_a_line_that_is_only_cited_is_printed():
    given = Given(positive(mu))
    lemma = given.start(2 * u).equals(2 * mu * u / mu).equals(u + u)
    assert "Given: μ > 0" in str(given.start(4 * u).equals(2 * (u + u), by=lemma))


def test_a_condition_is_printed_even_if_it_could_be_proved():
    C = let("C", U @ U.T + I)
    assert "C is invertible" in str(Given(invertible(C)).start(inverse(C)))


def test_entries_corners_and_sums_of_a_positive_diagonal_need_no_hypothesis():
    D = matrix("D", d, d, "diagonal", "positive")
    e = entries(D, "delta")
    for line in e[j], e[1] + e[k], Sum(j <= k, e[j]), first_k(D), D + Lambda**2:
        assert Given().start(line**-0.5 @ line @ line**-0.5).equals(line**0).is_proved


both = [invertible(A), invertible(B)]
FALLACIES = {
    "the root of a square": ((mu**2) ** 0.5, mu, [positive(mu**2)]),
    "of a diagonal one": ((Lambda**2) ** 0.5, Lambda, [invertible(Lambda)]),
    "of a product": ((mu**2 * nu) ** 0.5, mu * nu**0.5, [positive(nu), invertible(mu)]),
    "of a sum": ((mu + nu) ** 0.5, mu**0.5 + nu**0.5, [positive(mu), positive(nu)]),
    "a sign that holds only up to k": (
        Sum(j, (lam[j] ** 2) ** 0.5),
        trace(Lambda),
        [invertible(lam[j]), kept],
    ),
    "inverses reverse": (inverse(A @ B), inverse(A) @ inverse(B), both),
    "and do not commute": (inverse(A + I) @ B, B @ inverse(A + I), [invertible(A + I)]),
    "nor transpose away": (inverse(A + I).T, inverse(A + I), [invertible(A + I)]),
    "a sum of quotients": (
        Sum(j, 1 / lam[j]),
        d / trace(Lambda),
        [positive(lam[j])],
    ),
    "a divisor that varies": (
        Sum(i, x[i] / (norm2(x[i]) + 1)),
        Sum(i, x[i]) / (norm2(x[i]) + 1),
        [],
    ),
    "an inverse that varies": (
        Sum(j, inverse(U @ U.T + (lam[j] ** 2 + 1) * I)),
        d * inverse(U @ U.T + (lam[j] ** 2 + 1) * I),
        [],
    ),
    "two sums, with an index each": (
        Sum(j, lam[j]) * Sum(j, 1 / lam[j]),
        d**2,
        [positive(lam[j])],
    ),
    "two gaps in a product": (Lambda @ A @ Lambda**-1, A, [positive(Lambda)]),
    "or in a trace": (
        trace(Lambda @ A @ Lambda**-1 @ B),
        trace(A @ B),
        [positive(Lambda)],
    ),
    "a divisor moves too": (
        gradient(u.T @ S @ u / (u.T @ u), u),
        2 * S @ u,
        [positive(u.T @ u), s.unit_u],
    ),
}


@pytest.mark.parametrize("why_not", FALLACIES)
def test_tempting_fallacies_are_refuted_and_not_proved(why_not):
    left, right, hypotheses = FALLACIES[why_not]
    assert not proves(equal(left, right), hypotheses)
    with pytest.raises(FalseStep):
        Given(hypotheses).start(left).equals(right, by=hypotheses)


def test_a_gap_may_not_be_divided_by_what_is_merely_not_zero():
    assert not proves(at_most(0, 1 / mu), [invertible(mu)], 1 / mu)
    assert proves(at_most(0, 1 / mu), [positive(mu)], 1 / mu)
