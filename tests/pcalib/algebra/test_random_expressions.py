"""The prover's standard form has the value that exact matrices give the expression."""

import os
from functools import cache, partial
from random import Random

import numpy as np
import pytest

from pcalib.algebra import (
    Cov,
    E,
    IllFormed,
    Product,
    Sum,
    Var,
    at_least,
    at_most,
    block,
    d,
    det,
    diag,
    entry,
    equal,
    exp,
    first_k,
    gradient,
    identity,
    independent,
    inverse,
    invertible,
    k,
    log,
    matrix,
    norm2,
    orthonormal,
    pi,
    positive,
    scalar,
    trace,
    vector,
)
from pcalib.algebra import settings as s
from pcalib.algebra.examples.evaluate import Example
from pcalib.algebra.examples.finder import (
    complete,
    counterexample,
    examples_of,
    fitting,
)
from pcalib.algebra.examples.matrices import Matrix, diagonal, unit
from pcalib.algebra.examples.reals import Immeasurable, Undefined
from pcalib.algebra.examples.sizes import Sizes
from pcalib.algebra.expressions.conditions import (
    conditions,
    conditions_of,
    size_conditions,
)
from pcalib.algebra.expressions.facts import Fact, sides
from pcalib.algebra.proof.equations import Search
from pcalib.algebra.proof.expand import Expansion, letter_of, name_of
from pcalib.algebra.proof.gathering import gather
from pcalib.algebra.proof.letters import OutOfReach
from pcalib.algebra.proof.prover import holds, proves
from pcalib.algebra.proof.substitution import rules_of
from tests.pcalib.algebra import forms
from tests.pcalib.algebra.random_terms import (
    LEAVES,
    POWERS,
    A,
    D,
    G,
    L,
    a,
    c,
    delta,
    l,
    mu,
    p,
    random_term,
    v,
)

SEEDS = int(os.environ.get("SEEDS", 100))  # more, for a longer hunt
SETTINGS = {
    "nothing": (),
    "eigenvectors": (s.spectral, s.orthonormal_Q, s.complete_Q, s.unit_u),
    "data": (s.covariance, s.orthonormal_U),
    "eigenvalue": (equal(s.S @ s.u, mu * s.u), equal(s.u.T @ v, 0), s.unit_u),
    "numbers": (equal(mu, 2 * p + 1), equal(A, L @ D), equal(s.U @ c, v)),
    "indexed": (equal(a[s.j], s.lam[s.j]), orthonormal(s.Q), equal(trace(A), mu)),
    "singular": (equal(s.lam[d], 0), equal(v, s.Lambda @ s.u)),
}
C, H = matrix("C", d, d, "positive"), matrix("H", k, k, "positive")
w, z = vector("w", d, random=True), vector("z", k, random=True)
t, R = scalar("t", random=True), matrix("R", d, d, "random")
CHANCE = {
    "any": (),
    "independent": (independent(w, z, t),),
    "standard": (independent(w, z), equal(E[z], 0), equal(Cov(z), identity(k))),
    "mean": (equal(E[w], v), equal(Cov(w), s.S)),
}


@pytest.fixture(autouse=True)
def note_new_names(monkeypatch):
    forms.note_new_names(monkeypatch)


def random_case(random, facts, term):
    """An example of the facts, with a value for every symbol and every index."""
    usable = fitting(examples_of(facts), [term])
    example = random.choice([x for x in usable if x.sizes["d"] > 1][-5:])
    parts = [
        x for whole in [term, *(y for x in facts for y in x.terms)] for x in whole.parts
    ]
    symbols = {name_of(part): part for part in parts if part.op == "symbol"}
    complete(example, symbols.values())
    values, places = {}, {}
    for part in parts:
        if part.op == "index" and part not in values:
            at = random.randrange(example.shape(part)[0])
            values[part], places[letter_of(part).name] = (
                unit(example.shape(part), at),
                at,
            )
        if part.op == "position":
            places[part.name] = example.number(part.args[0]) - 1
    start = example.outcomes[0] if example.outcomes else example
    return start.where(values), forms.Point(example, symbols, places)


def a_gradient(random, leaves):
    """Of a function whose variable is under a fraction's bar, a root or an inverse."""
    variable = random.choice([mu, s.u, s.U])
    moving = {
        mu: [mu * D, mu**2 * A, (D + mu**2 * s.Lambda**2) ** -0.5],
        s.u: [s.u @ v.T, s.u @ s.u.T, norm2(s.u) * D],
        s.U: [s.U @ s.U.T, s.U @ first_k(s.Q).T],
    }[variable]

    def square():
        return random.choice(moving) + random.choice([A, s.S, L, D])

    numbers = [trace(square()), v.T @ inverse(square()) @ s.q[1], norm2(square()) + 1]
    top, bottom = random.sample(numbers, 2)
    function = random.choice([top / bottom, top * numbers[2] ** random.choice(POWERS)])
    return gradient(function, variable)


def some_inverses(random, leaves):
    """Of matrices that are each other's transposes, or that vary with a sum's index."""
    extra = random.choice([A, A @ s.S, s.lam[s.j] * A, s.q[s.j] @ v.T, s.u @ v.T])
    base = random.choice([D + extra, L + extra, s.S + extra, A @ D @ L.T, mu * s.S @ A])
    one, other = (inverse(random.choice([base, base.T])) for _ in range(2))
    product = random.choice([one @ other, one - other.T, base @ one, trace(one @ A)])
    return random.choice([product, Sum(random.choice([s.j, s.j <= k]), product)])


def some_diagonals(random, leaves):
    """Functions of diagonal matrices, which cancel only if they stand side by side."""
    base = random.choice([D, D + p * identity(d), s.Lambda**2 + D])
    power = random.choice([1, 2, 0.5])
    up, down = base**power, base**-power
    between = random.choice([A, s.S, identity(d), s.u @ v.T, s.Qk @ s.Qk.T])
    options = [up @ between @ down, trace(up @ between @ down @ A), trace(up) * down]
    options += [trace(up) * trace(down), trace(up @ A) * trace(down @ A)]
    options += [Sum(s.j <= k, s.lam[s.j] ** -2) * between, inverse(first_k(s.Lambda))]
    return random.choice(options)


def anything(random, leaves):
    return random_term(random, 3, leaves=leaves)


def anything_with_a_condition(random, leaves):
    while True:
        term = random_term(random, 2, leaves=leaves, beyond=3)
        if any(x.left.variables for x in conditions(term)):
            return term


def some_moments(random, leaves):
    def average(depth):
        chancy = [w, z, t, w, z, t, R, s.U @ z + w, E[w], E[t]]
        return random_term(random, depth, None, leaves + 8 * chancy, may_move=False)

    def column():
        return random.choice(
            [w, t * w, s.U @ z + w, A @ w + v, R @ v, z, t, v.T @ w, t**2]
        )

    others = [Cov(column(), column()), Var(column()), E[log(1 + t**2) * column()]]
    others += [
        E[column() / (1 + norm2(column()))],
        gradient(E[norm2(s.u - t * w)], s.u),
    ]
    return random.choice([E[average(2)], E[average(3)], random.choice(others)])


def a_square(random, depth=2):
    squares = [A, L, C, D, s.S, s.Lambda, identity(d), s.Q, C**0.5, C**-0.5, inverse(L)]
    if depth == 0:
        return random.choice([*squares, s.U @ H @ s.U.T, s.u @ v.T, s.X.T @ s.X])
    x, y = a_square(random, depth - 1), a_square(random, 0)
    number = random.choice([mu, p, -2, p + 1, norm2(v)])
    return random.choice([x, x + y, x + y, x @ y, x @ y, x.T, number * x, x - y])


def some_determinants(random, leaves):
    x, y = a_square(random), a_square(random, 1)
    small = det(identity(k) + s.U.T @ y @ s.U)
    products = [Product(over, s.lam[s.j] * mu) for over in (s.j, s.j <= k)]
    products += [Product(over, p * delta[s.j]) for over in (s.j, s.j <= k, s.j > k)]
    moved = gradient(det(x + s.u @ s.u.T + mu * C), random.choice([s.u, mu, C, A, s.S]))
    return random.choice(
        [det(x), det(x), det(x), det(x) / det(y), small, moved, *products[::2]]
    )


def some_logarithms(random, leaves):
    numbers = [p, mu, -mu, mu**2, p + 1, 2 * pi, det(C), det(A), det(D), delta[s.j], 12]
    numbers += [norm2(v), exp(mu), p**d, mu**k, p**mu, det(a_square(random, 1)), a[s.j]]
    x, y = (random.choice(numbers) * random.choice([1, p]) + 0 * p for _ in range(2))
    inside = random.choice([x * y, x / y, x**3, x**2 * y, x**0.5, x + y])
    logs = [log(inside), Sum(s.j, log(inside)), exp(log(inside) / 2 + mu), inside**mu]
    moved = gradient(random.choice(logs), random.choice([mu, p, C, D, v]))
    return random.choice([*logs, log(inside), inside ** (d - k), moved])


def some_blocks(random, leaves):
    def blocks():
        corner = random.choice([H, G, s.U.T @ s.U, identity(k)])
        beside = random.choice([s.U, s.Qk, 0, A @ s.U])
        below = random.choice([s.U.T, s.Qk.T, 0])
        return block(
            [a_square(random, random.choice([0, 0, 1])), beside], [below, corner]
        )

    x, y, column = blocks(), blocks(), block([v], [c])
    edged = block([random.choice([mu, p]), v.T], [s.u, a_square(random, 0)])
    choices = [x @ y, x.T - y, trace(x @ y), det(x), inverse(x), column.T @ x @ column]
    return random.choice([*choices, det(x), inverse(x), det(edged), inverse(edged)])


def some_entries_and_roots(random, leaves):
    x = a_square(random, 1)
    root = random.choice([C, p * C, C + D, A @ C @ A.T, inverse(C)]) ** random.choice(
        [0.5, -0.5, 1.5]
    )
    choices = [entry(x, s.j, l), Sum(s.j, entry(x, s.j, l) * entry(A, l, s.j)), diag(x)]
    choices += [diag(v) @ x, root @ root, root @ x @ root, Sum(s.j, a[s.j] ** 4)]
    return random.choice(
        [*choices, Sum(s.j <= k, 1 / (1 + a[s.j] ** 2)), gradient(trace(x @ s.S), s.S)]
    )


def compare(seed, facts, make):
    """Say what became of one random term, having checked that it kept its value."""
    random = Random(seed)
    equations = [fact for fact in facts if fact.relation == "="]
    leaves = LEAVES + 8 * [x for y in equations for x in y.terms if x.op != "zero"]
    try:
        term = make(random, leaves)
    except IllFormed:
        return "too large"
    needed = list(conditions(term))
    case, point = random_case(random, facts, term)
    try:
        if any(map(case.counterexample, needed)):
            return "without a value"
        value = forms.as_array(case.value(term))
    except Immeasurable:
        return "without a value"
    try:
        search = Search(term, [*facts, *needed])
        choices = [rules_of(equation, search.known) for equation in search.equations]
        rewrite = partial(search._rewrite, [random.choice(x) for x in choices if x])
        form = gather(rewrite(Expansion(search.known, rewrite)(term)))
        outcome = "expanded" if form == search.expand(term) else "rewritten"
    except OutOfReach:
        return "out of reach"
    parts = [point.polynomial({key: c}, value.shape) for key, c in form.items()]
    # The form is added up in floats, and its terms may be far larger than their sum.
    rounding = 1e-15 * sum(abs(part).max() for part in parts)
    allowed = 1e-6 * (1 + abs(value).max()) + rounding
    assert np.allclose(sum(parts), value, rtol=0, atol=allowed), f"seed {seed}: {term}"
    return outcome


@pytest.mark.parametrize("setting", SETTINGS)
def test_standard_form_keeps_the_value(setting):
    facts = SETTINGS[setting]
    outcomes = [compare(f"{setting} {seed}", facts, anything) for seed in range(100)]
    assert outcomes.count("out of reach") < 15
    assert outcomes.count("rewritten") >= (5 if facts else 0)


@pytest.mark.parametrize(
    "make, how_many",
    [
        (anything_with_a_condition, 3 * SEEDS),
        (a_gradient, SEEDS // 8),
        (some_inverses, SEEDS),
        (some_diagonals, SEEDS),
        (some_determinants, SEEDS),
        (some_logarithms, SEEDS),
        (some_blocks, SEEDS // 2),
        (some_entries_and_roots, SEEDS),
    ],
)
def test_it_does_so_through_every_word(make, how_many):
    settings = list(SETTINGS.values())
    outcomes = [compare(x, settings[x % len(settings)], make) for x in range(how_many)]
    assert outcomes.count("expanded") + outcomes.count("rewritten") > how_many / 2


@pytest.mark.parametrize("setting", CHANCE)
def test_it_does_so_through_expectations(setting):
    seeds = [f"{setting} {seed}" for seed in range(SEEDS // 2)]
    outcomes = [compare(seed, CHANCE[setting], some_moments) for seed in seeds]
    assert outcomes.count("expanded") + outcomes.count("rewritten") > len(seeds) * 0.8


SIGNS = [
    positive(s.lam[s.j]),
    positive(s.lam[s.j], where=s.j <= k),
    positive(s.lam[s.j], where=s.j > k),
    positive(s.lam[1]),
    positive(first_k(s.Lambda)),
    at_least(s.lam[s.j], 0),
    at_most(s.lam[s.j], 0),
    invertible(s.lam[s.j]),
    invertible(s.Lambda),
    invertible(mu),
    invertible(A),
    invertible(s.U.T @ s.U),
    positive(mu**2),
    positive(mu * (v.T @ s.u)),
    positive(norm2(v)),
    positive(d - k),
    positive(trace(s.Lambda)),
    at_least(mu, 0),
    equal(mu, s.lam[1]),
]


@cache
def signed_leaves():
    lam, j = s.lam, s.j
    return {
        "1": [mu, p, -p, d - k, norm2(v), v.T @ v, v.T @ s.u, a[j], delta[j], 0 * p]
        + [lam[j], lam[j], lam[1], lam[k], lam[k + 1], lam[d], lam[2]],
        "d": [s.Lambda, s.Lambda, D, A, L, s.S, identity(d), s.U @ s.U.T, A.T @ A],
        "k": [first_k(s.Lambda), first_k(D), identity(k), s.U.T @ s.U],
    }


def signed_term(random, depth, size="1"):
    """Mostly what a rule about signs might be tempted by."""
    j = s.j
    if depth == 0:
        return random.choice(signed_leaves()[size])
    x, y = (signed_term(random, random.randrange(depth), size) for _ in range(2))
    number = signed_term(random, depth - 1)
    options = [x + y, x + y, x - y, x @ y, number * x, x / number, -x, x.T, inverse(x)]
    options += [Sum(over, x) for over in (j, j <= k, j > k)]
    options += [x**power for power in (2, 3, -1, 0.5) if x.is_diagonal]
    if size == "1":
        options += [trace(signed_term(random, depth - 1, other)) for other in "dk"]
        options += [det(signed_term(random, depth - 1, other)) for other in "dk"]
        options += [
            exp(x),
            log(x),
            x**k,
            Product(j, x),
            v.T @ signed_term(random, 0, "d") @ v,
        ]
    return random.choice(options)


def harsh_examples():
    """Small ones, full of zeros and negatives, which the checker's own seldom hold."""
    random, symbols = Random(0), [mu, p, v, s.u, s.U, s.Q, A, L, D, s.S, s.Lambda]
    for _ in range(120):
        sizes = Sizes(n=2, d=random.choice([2, 3]), k=random.choice([1, 2]), r=1)
        example = Example(sizes)
        for x in symbols:
            choices = [1, 4] if "positive" in x.traits else [-1, 0, 0, 1, 1, 2]
            value = Matrix.by(
                example.shape(x), lambda *_, of=choices: random.choice(of)
            )
            if "diagonal" in x.traits:
                value = diagonal(value.diagonal)
            example.values[x] = value + value.T if x == s.S else value
        above = Matrix.of(np.triu(example.values[L].rows, 1).tolist())
        example.values[L] = example.values[D] + above
        yield example


def test_a_condition_that_is_accepted_is_never_false():
    examples, accepted, refuted = list(harsh_examples()), 0, 0
    meets = {
        x: {at for at, y in enumerate(examples) if not y.counterexample(x)}
        for x in SIGNS
    }
    for seed in range(6 * SEEDS):
        random = Random(seed)
        facts = random.sample(SIGNS, 2)
        term = signed_term(random, 1 + seed % 2, random.choice("111dk"))
        relation = random.choice(">≠")
        where = random.choice([None, s.j <= k]) if term.indices else None
        claim = Fact(term, relation, sides(term, 0)[1], where)
        is_accepted = all(holds(x, facts) for x in (*conditions_of(claim), claim))
        limits = size_conditions([*claim.terms, *facts[0].terms, *facts[1].terms])
        usable = [examples[at] for at in sorted(meets[facts[0]] & meets[facts[1]])]
        usable = [x for x in usable if not any(map(x.counterexample, limits))]
        try:
            is_false = any(
                x.counterexample(claim) for x in usable[: 12 if is_accepted else 1]
            )
        except Immeasurable:  # exp(64) has a value, though too large a one to compare.
            continue
        except Undefined:
            is_false = True
        assert not (is_accepted and is_false), f"seed {seed}: {claim}, given {facts}"
        accepted, refuted = accepted + is_accepted, refuted + is_false
    assert min(accepted, refuted) > SEEDS / 2


def random_gap(random, depth):
    """Mostly the options that a gap may have, with some that it may not."""
    lam, j = s.lam, s.j
    if depth == 0:
        differences = [lam[j] - lam[k], lam[k] - lam[j], lam[1] - lam[j]]
        others = [a[j] ** 2, a[j] ** 3, mu, p, norm2(v), v.T @ v, v.T @ s.u, -p]
        return random.choice(2 * differences + others)
    one, other = random_gap(random, depth - 1), random_gap(random, 0)
    sums = [Sum(over, one) for over in (j, j <= k, j > k)]
    divided = [one / p, one / (lam[1] ** 2 + p), one / -p, one / (mu**2 + 1) ** 0.5]
    return random.choice([one + other, one * other, one - other, *divided, *sums])


def test_a_gap_that_is_accepted_is_never_negative():
    order = (s.largest_first, s.kept_are_larger, s.dropped_are_smaller)
    gaps = {random_gap(Random(seed), 1 + seed % 3) for seed in range(200)}
    accepted = [gap for gap in gaps if proves(at_most(0, gap), order, gap)]
    assert len(accepted) > 30
    for gap in accepted:
        assert counterexample(examples_of(order)[-2:], at_most(0, gap)) is None, gap
    assert counterexample(examples_of(order), at_most(0, s.lam[s.j] - s.lam[k]))
