"""What is printed is what was checked, and the reader's text stays text."""

import html
import re
from random import Random

import pytest

from pcalib.algebra import Given, IllFormed, Sum, equal, k, n, norm2, positive, trace
from pcalib.algebra.examples.finder import counterexample, examples_of
from pcalib.algebra.expressions.conditions import conditions
from pcalib.algebra.expressions.style import PLAIN, TEX, write
from pcalib.algebra.settings import S, i, j, lam, u, x, xbar
from tests.pcalib.algebra.random_terms import A, mu, random_term, v
from tests.pcalib.algebra.reader import BeautifulSoup, Formulas, tokens

NAMED = ("symbol", "size", "let", "first", "part", "identity", "ones")
EXAMPLES = [x for x in examples_of(()) if x.sizes["n"] == 5]  # suits every term


def reads_back(seed):
    try:
        term = random_term(Random(seed), 3 - seed % 2, beyond=2 * (seed % 2))
    except IllFormed:  # too large
        return None
    if any(counterexample(EXAMPLES, x) for x in conditions(term)):
        return None
    reader = Formulas()
    reader.names |= {tokens(write(x, TEX)): x for x in term.parts if x.op in NAMED}
    return counterexample(EXAMPLES, equal(reader.term(write(term, TEX)), term)) is None


def test_printed_formulas_read_back_with_the_same_value():
    outcomes = [reads_back(seed) for seed in range(300)]
    assert [seed for seed, outcome in enumerate(outcomes) if outcome is False] == []
    assert outcomes.count(True) > 220


@pytest.mark.parametrize(
    "term, printed",
    [
        (Sum(i, x[i]) - xbar, "(Σ[i=1..n] x[i]) - x̅"),
        (Sum(i, x[i] - xbar), "Σ[i=1..n] (x[i] - x̅)"),
        (Sum(j, mu) + Sum(i, mu), "Σ[j=1..d] μ + Σ[i=1..n] μ"),
        (Sum(j, mu) + Sum(i, mu) + 1, "(Σ[j=1..d] μ) + (Σ[i=1..n] μ) + 1"),
        (Sum(j, mu) + Sum(i, lam[j]), "(Σ[j=1..d] μ) + Σ[i=1..n] λ[j]"),
        (Sum(j <= k, lam[j]) * mu, "(Σ[j=1..k] λ[j]) μ"),
        (Sum(j > k, lam[j]) ** 2, "(Σ[j=k+1..d] λ[j])²"),
        ((u.T @ v) * A, "(uᵀ v) A"),
        (u - (v - u), "u - (v - u)"),
        (-(mu**2), "- μ²"),
        ((-mu) ** 2, "(- μ)²"),
        (2 * (3 * mu), "2 · 3 μ"),
        (mu / (n - 1), "(μ/(n - 1))"),
        (u.T @ S @ u / (u.T @ u), "((uᵀ S u)/(uᵀ u))"),
        (Sum(j <= k, lam[j]) / trace(S), "((Σ[j=1..k] λ[j])/tr(S))"),
        (u / norm2(u) ** 0.5, "(1/‖u‖) u"),
        ((mu + 1) ** 0.5, "√(μ + 1)"),
    ],
    ids=str,
)
def test_brackets_show_the_scope(term, printed):
    assert write(term, PLAIN) == printed


NASTY = r"<b>&amp; $x^$ $\input{z}$ \(y\) \end{aligned} 5% a_b #{ ^~"


def nasty_derivations():
    fact = equal(u, v, NASTY)
    lemma = Given(fact).start(u).equals(v, by=fact)
    yield Given().start(u).equals(u, why=NASTY)
    yield lemma
    yield Given(fact).start(A @ u).equals(A @ v, by=lemma.named(NASTY))


@pytest.mark.parametrize("at", range(3), ids=["why", "hypothesis", "result"])
def test_text_stays_text(at):
    shown = list(nasty_derivations())[at]
    page = shown._repr_html_().partition("</style>")[2]
    assert NASTY in html.unescape(re.sub("<[^>]*>", "", page))
    for markup in ("<b>&", "$x^", r"\input", r"\(y", r"\end"):
        assert markup not in page

    document = shown.latex()
    for markup in "$x^", r"\input", r"\(y", r"\end{aligned}", "5% ", "a_b", " #{":
        assert markup not in document

    latex = shown._repr_latex_()
    assert latex.count(r"\end{aligned}") == 1
    body = re.sub(r"\\[^a-zA-Z]", "", latex.strip("$"))
    assert not re.search(r"[%#~]|\$x|\(y\\\)|\\text\{[^}]*[\\_^&$]", body)
    assert body.count("{") == body.count("}")


def test_a_simple_formula_between_dollar_signs_is_typeset():
    why = r"$\lambda_j \le \bar{x}^2$, at $5 or $6"
    shown = Given().start(u).equals(u, why=why)
    assert r"\(\lambda_j \le \bar{x}^2\)," in shown._repr_html_()
    assert r"\(\lambda_j \le \bar{x}^2\), at \$5 or \$6" in shown.latex()


def test_a_derivation_is_a_named_list_of_steps():
    chain = Given(positive(mu)).start(mu / mu).equals(mu**0).equals(1)
    for shown, name in (chain, "(μ/μ) = 1"), (chain.named('"one"'), '"one"'):
        for form in shown, shown.on_one_line():
            steps = BeautifulSoup(form._repr_html_(), "html.parser").ol
            assert steps["aria-label"] == f"Derivation: {name}"
            assert len(steps.select("li > .step")) == 3
