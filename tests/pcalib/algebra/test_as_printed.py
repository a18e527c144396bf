"""The label can be trusted for what the reader sees."""

import os
from dataclasses import replace
from random import Random

import pytest

from pcalib.algebra import (
    Derivation,
    FalseStep,
    Given,
    IllFormed,
    Setting,
    Sum,
    Unproved,
    at_most,
    columns,
    d,
    entries,
    equal,
    first_k,
    gradient,
    identity,
    index,
    k,
    let,
    matrix,
    n,
    norm2,
    positive,
    rows,
    scalar,
    trace,
    vector,
)
from pcalib.algebra.derivations import derivation, given, step
from pcalib.algebra.examples.finder import counterexample, examples_of
from pcalib.algebra.settings import (
    Lambda,
    Q,
    S,
    X,
    complete_Q,
    i,
    j,
    lam,
    q,
    u,
    unit_u,
    x,
    xbar,
)
from tests.pcalib.algebra import textbook
from tests.pcalib.algebra.reader import Page

A, B, l = matrix("A", d, d), matrix("B", d, d), index("l", d)


def one_eigenvalue(name, *_):
    m = scalar(name)
    h = equal(S @ q[j], m * q[j])
    return (
        Given(h, complete_Q)
        .start(S)
        .equals(Sum(j, S @ q[j] @ q[j].T), by=complete_Q)
        .equals(m * Q @ Q.T, by=h)
        .equals(m * identity(d), by=complete_Q)
    )


def a_double_sum(name, *_):
    return Given().start(Sum(i, Sum(j, scalar(name)))).equals(n * d * scalar(name))


def twice_the_entries(name, other, _):
    twice, once = entries(2 * Lambda, name), entries(Lambda, other)
    return Given().start(twice[j]).equals(2 * once[j])


def the_deviations(name, *_):
    return Given().start(Sum(i, let(name, x[i] - xbar))).equals(0)


def two_families(name, other, _):
    w, z = let(name, lam[j]), let(other, 2 * lam[l])
    return Given().start(Sum(l, z)).equals(2 * Sum(j, w))


def a_definition_and_a_symbol(name, other, _):
    v = vector(other, d)
    return Given().start(let(name, S @ v)).equals(S @ v)


def a_member_and_a_symbol(name, other, _):
    part, v = columns(A, name), vector(other, d)
    h = equal(v, 2 * part[1])
    return Given(h).start(v + part[k]).equals(2 * part[1] + part[k], by=h)


def a_corner(name, other, _):
    M, N = matrix(name, d, d), matrix(other, d, k)
    h = equal(N, -first_k(M))
    return Given(h).start(N + first_k(M)).equals(0, by=h)


def a_size(name, other, third):
    t = let(name, trace(S) / d)
    return Given().start(d * t + scalar(other)).equals(trace(S) + scalar(other))


def a_quotient(name, other, third):
    v, c = vector(name, d), scalar(other)
    t = let(third, norm2(v) ** 0.5)
    given = Given(positive(norm2(v)), positive(c))
    return given.start(gradient(t / c, v)).equals(v / (c * t))


def a_bound(name, other, third):
    part, c = rows(X, name), scalar(other)
    t = let(third, norm2(part[i]))
    h = at_most(t, c)
    return Given(h).start(Sum(i, t)).at_most(n * c, by=h, gap=Sum(i, c - t))


CHAINS = [one_eigenvalue, a_double_sum, twice_the_entries, the_deviations, two_families]
CHAINS += [a_definition_and_a_symbol, a_member_and_a_symbol, a_corner, a_size]
CHAINS += [a_quotient, a_bound]
STEMS = ["lambda", "lamda", "w", "w", "q", "I", "d", "j", "xi", "o", "omicron", "wbar"]
SUBSCRIPTS = ["", "", "", "", "_i", "_j", "_l", "_ij", "_k", "_d", "_1", "_fit", "_pi"]


def false_as_printed(chain, letters="ndkr"):
    """The steps that are false when read from the page, under what the page assumes."""
    page = Page(chain._repr_html_(), letters)
    assert len(page.steps) == len(chain.steps)
    examples = examples_of(tuple(page.hypotheses))
    return not examples or any(counterexample(examples, x) for x in page.steps)


def awkward_chains(how_many):
    for seed in range(how_many):
        random = Random(seed)
        stems = random.sample(STEMS, 2)
        names = [random.choice(stems) + random.choice(SUBSCRIPTS) for _ in range(3)]
        try:
            yield CHAINS[seed % len(CHAINS)](*names)
        except (IllFormed, Unproved):
            continue


def test_whole_derivations_with_awkward_names_read_back_true(monkeypatch):
    monkeypatch.setattr(Given, "test", lambda *_: None)  # it is the page that we test
    monkeypatch.setattr(Given, "examples_for", lambda *_: [])
    chains = list(awkward_chains(int(os.environ.get("SEEDS", 220))))
    assert len(chains) > 60
    assert [str(chain) for chain in chains if false_as_printed(chain)] == []


def test_they_would_not_without_the_guard_on_names(monkeypatch):
    for module in derivation, given, step:
        monkeypatch.setattr(module, "check_names", lambda *_: None)
    assert false_as_printed(a_double_sum("x_ij"))
    assert false_as_printed(one_eigenvalue("lambda_j"))
    assert false_as_printed(twice_the_entries("lamda", "lambda", ""))


@pytest.mark.parametrize("name", textbook.NAMES)
def test_a_textbooks_result_is_proved_and_reads_back_true(name):
    chain = getattr(textbook, name)()
    assert chain.label == "proved for all sizes"
    assert not false_as_printed(chain)


@pytest.mark.parametrize(
    "chain, names, message",
    [
        (one_eigenvalue, ["lambda_j"], "looks as if it varied with j"),
        (a_double_sum, ["x_ij"], "looks as if it varied with i"),
        (twice_the_entries, ["lamda", "lambda", ""], "both called"),
        (the_deviations, ["r_fit"], "hides an index"),
        (the_deviations, ["r_pi"], "hides an index"),
        (two_families, ["w_j", "w_l", ""], "both called"),
    ],
)
def test_a_misleading_name_is_refused(chain, names, message):
    with pytest.raises(IllFormed, match=message):
        chain(*names)


def test_a_family_may_be_written_with_two_indices():
    first, second = let("w_j", 2 * lam[j]), let("w_l", 2 * lam[l])
    assert Given().start(Sum(j, first)).equals(Sum(l, second)).is_proved


def test_a_name_cannot_clash_with_one_in_the_setting():
    with pytest.raises(IllFormed, match="both called"):
        Setting(let("P", A @ B)).start(let("P", B @ A))


def test_a_chain_joins_up_however_it_is_made():
    g = Given()
    a, b = g.start(A @ B).equals(A @ B), g.start(B @ A).equals(B @ A)
    for forge in (
        lambda: Derivation(g, a.first, a.steps + b.steps),
        lambda: replace(a, first=B @ A),
        lambda: replace(a, steps=b.steps),
    ):
        with pytest.raises(IllFormed, match="does not follow on"):
            forge()


def test_a_step_is_checked_however_it_is_made():
    (step,) = Given().start(A @ B).equals(A @ B).steps
    with pytest.raises(FalseStep):
        replace(step, claim=equal(A @ B, B @ A))
    tested = Given(unit_u).start(norm2(u)).equals(1, examples_only=True)
    with pytest.raises(Unproved):
        replace(tested.steps[0], is_proved=True)
    with pytest.raises(IllFormed, match="not among the hypotheses"):
        replace(tested, given=Given())


def test_own_letters_for_the_sizes_read_back_true():
    letters = {n: "N", d: "D", k: "M"}
    each = index("n", n)  # free for use, now that the size is N
    chain = (
        Given(letters=letters)
        .start(Sum(each, norm2(first_k(Q).T @ x[each])) + trace(identity(d)))
        .equals(Sum(j <= k, norm2(X @ q[j])) + Sum(j > k, 1) + k)
    )
    assert not false_as_printed(chain, "NDMr")
    for tex in r"\sum_{n=1}^{N}", r"\sum_{j=M+1}^{D}", "Q_{M}", "I_{D}", r"M {} \le D":
        assert tex in chain.latex()
    with pytest.raises(IllFormed, match="both called"):
        chain.given.start(d * matrix("D", d, d))
