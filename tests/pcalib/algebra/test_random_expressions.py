"""The prover's standard form has the value that exact matrices give the expression."""

import os
from functools import partial
from random import Random

import pytest
import sympy as sp

from pcalib.algebra import (
    IllFormed,
    Sum,
    at_least,
    at_most,
    d,
    equal,
    first_k,
    gradient,
    identity,
    inverse,
    invertible,
    k,
    norm2,
    orthonormal,
    positive,
    trace,
)
from pcalib.algebra import settings as s
from pcalib.algebra.examples.evaluate import Example, Undefined
from pcalib.algebra.examples.finder import counterexample, examples_of, fitting
from pcalib.algebra.expressions.facts import Fact, conditions, sides, size_conditions
from pcalib.algebra.proof import expand as expanding
from pcalib.algebra.proof import quotients
from pcalib.algebra.proof.equations import _rewrite, _rules, known_from
from pcalib.algebra.proof.expand import _letter, _name, expand, scalar_symbol
from pcalib.algebra.proof.prover import holds, proves
from pcalib.algebra.proof.words import SIZES, OutOfReach, transpose
from tests.pcalib.algebra.random_terms import (
    LEAVES,
    POWERS,
    A,
    D,
    L,
    a,
    c,
    delta,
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
PARTS = {part for leaf in LEAVES for part in leaf.parts}
SYMBOLS = {_name(part): part for part in PARTS if part.op == "symbol"}
PLACES = {part.name: part.args[0] for part in PARTS if part.op == "position"}
INDICES = {_letter(part).name: part for part in PARTS if part.op == "index"}
LOOPS, INVERTED = {}, {}  # what the prover's new names stand for


@pytest.fixture(autouse=True)
def note_new_names(monkeypatch):
    spell, power = quotients.spelled, expanding._power

    def spelled(loop):
        assert LOOPS.setdefault(spell(loop), loop) == loop
        return spell(loop)

    def raised(base, *arguments):
        result = power(base, *arguments)
        for x in (x for word, _ in result for x in word):
            if x.kind != "diagonal" and x.name not in SYMBOLS:
                INVERTED.setdefault(x.name, transpose(base) if x.transposed else base)
        return result

    monkeypatch.setattr(quotients, "spelled", spelled)
    monkeypatch.setattr(expanding, "_power", raised)


def letter_value(letter, case):
    """What words.py says that a letter stands for."""
    shape = case.sizes[letter.rows], case.sizes[letter.columns]
    if letter.kind in ("ones", "selector"):
        return sp.ones(*shape) if letter.kind == "ones" else sp.eye(*shape)
    if letter.kind == "unit":
        return sp.Matrix(*shape, lambda *at: int(max(at) == place(letter.name, case)))
    if letter.kind in ("entry", "diagonal"):
        places = [place(letter.place[0], case)] if letter.place else range(shape[0])
        formula = quotients.ENTRIES[letter.name]
        values = [number_value(formula, case, at) for at in places]
        return sp.diag(*[x ** sp.Rational(letter.power) for x in values])
    if letter.name in SYMBOLS:
        value = case.value(SYMBOLS[letter.name])
    else:
        value = polynomial_value(INVERTED[letter.name], shape, case).inv()
    value = value.inv() if letter.power == -1 else value
    return value.T if letter.transposed else value


def place(name, case):
    if name in PLACES:
        return case.value(PLACES[name])[0] - 1
    return list(case.value(INDICES[name])).index(1)


def word_value(word, case):
    first, *rest = [letter_value(letter, case) for letter in word]
    return sp.prod(rest, start=first)


def number_value(number, case, at=None):
    values = {SIZES[size]: sp.S(case.sizes[size]) for size in "ndkr"}
    values |= {scalar_symbol(x): case.value(x)[0] for x in (mu, p)}
    for x in number.free_symbols:
        if x.name in LOOPS:
            values[x] = word_value(LOOPS[x.name], case).trace()
    for entry in number.atoms(sp.core.function.AppliedUndef):
        where = entry.args[0].name[1:].partition(" of ")[0]
        row = at if entry.args[0] == quotients.PLACE else place(where, case)
        values[entry] = case.value(SYMBOLS[entry.name])[row, row]
    return number.xreplace(values)


def polynomial_value(polynomial, shape, case):
    total = sp.zeros(*shape)
    for (word, loops), coefficient in polynomial.items():
        factor = number_value(sp.S(coefficient), case)
        factor *= sp.prod(word_value(loop, case).trace() for loop in loops)
        total += factor * (word_value(word, case) if word else sp.eye(shape[0]))
    return total


def random_case(random, facts, term):
    """An example of the facts, with a value for every symbol and every index."""
    usable = fitting(examples_of(facts), [term])
    example = random.choice([x for x in usable if x.sizes["d"] > 1][-5:])
    values = {}
    for part in sorted(PARTS, key=lambda part: (part.op, part.name)):
        if part.op == "symbol":
            counterexample([example], equal(part, part))  # draws any that is missing
        if part.op == "index":
            size = example.shape(part)[0]
            values[part] = sp.eye(size)[:, random.randrange(size)]
    return example.where(values)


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
    forms = [up @ between @ down, trace(up @ between @ down @ A), trace(up) * down]
    forms += [trace(up) * trace(down), trace(up @ A) * trace(down @ A)]
    forms += [Sum(s.j <= k, s.lam[s.j] ** -2) * between, inverse(first_k(s.Lambda))]
    return random.choice(forms)


def anything(random, leaves):
    return random_term(random, 3, leaves=leaves)


def anything_with_a_condition(random, leaves):
    while True:
        term = random_term(random, 2, leaves=leaves, beyond=3)
        if any(x.left.variables for x in conditions(term)):
            return term


def compare(seed, facts, make):
    """Say what became of one random term, having checked that it kept its value."""
    random = Random(seed)
    leaves = LEAVES + 8 * [x for fact in facts for x in fact.terms if x.name != "0"]
    try:
        term = make(random, leaves)
    except IllFormed:
        return "too large"
    needed = list(conditions(term))
    case = random_case(random, facts, term)
    if any(map(case.counterexample, needed)):
        return "without a value"
    try:
        known = known_from(needed, term)
        rules = [random.choice(_rules(fact, known)) for fact in facts]
        rewrite = partial(_rewrite, rules)
        form = quotients.gather(rewrite(expand(term, known, rewrite)))
        outcome = "expanded" if form == expand(term, known) else "rewritten"
    except OutOfReach:
        return "out of reach"
    difference = polynomial_value(form, case.shape(term), case) - case.value(term)
    is_zero = [x == 0 or abs(x.evalf(60)) < 1e-40 for x in difference]  # roots
    assert all(is_zero), f"seed {seed}: {term}"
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
    ],
)
def test_it_does_so_through_quotients_roots_and_inverses(make, how_many):
    settings = list(SETTINGS.values())
    outcomes = [compare(x, settings[x % len(settings)], make) for x in range(how_many)]
    assert outcomes.count("expanded") + outcomes.count("rewritten") > how_many / 2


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


def signed_term(random, depth, size="1"):
    """Mostly what a rule about signs might be tempted by."""
    lam, j = s.lam, s.j
    leaves = {
        "1": [mu, p, -p, d - k, norm2(v), v.T @ v, v.T @ s.u, a[j], delta[j], 0 * p]
        + [lam[j], lam[j], lam[1], lam[k], lam[k + 1], lam[d], lam[2]],
        "d": [s.Lambda, s.Lambda, D, A, L, s.S, identity(d), s.U @ s.U.T, A.T @ A],
        "k": [first_k(s.Lambda), first_k(D), identity(k), s.U.T @ s.U],
    }
    if depth == 0:
        return random.choice(leaves[size])
    x, y = (signed_term(random, random.randrange(depth), size) for _ in range(2))
    number = signed_term(random, depth - 1)
    forms = [x + y, x + y, x - y, x @ y, number * x, x / number, -x, x.T, inverse(x)]
    forms += [Sum(over, x) for over in (j, j <= k, j > k)]
    forms += [x**power for power in (2, 3, -1, 0.5) if x.is_diagonal]
    if size == "1":
        forms += [trace(signed_term(random, depth - 1, other)) for other in "dk"]
    return random.choice(forms)


def harsh_examples():
    """Small ones, full of zeros and negatives, which the checker's own seldom hold."""
    random, symbols = Random(0), [mu, p, v, s.u, s.U, s.Q, A, L, D, s.S, s.Lambda]
    for _ in range(120):
        sizes = {"n": 2, "d": random.choice([2, 3]), "k": random.choice([1, 2]), "1": 1}
        example = Example(sizes)
        for x in symbols:
            choices = [1, 4] if "positive" in x.traits else [-1, 0, 0, 1, 1, 2]
            entries = random.choices(choices, k=9)
            value = sp.Matrix(3, 3, entries)[: sizes[x.shape[0]], : sizes[x.shape[1]]]
            if "diagonal" in x.traits:
                value = sp.diag(*value.diagonal())
            example.values[x] = value + value.T if x == s.S else value
        example.values[L] = example.values[D] + example.values[L].upper_triangular(1)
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
        relation = random.choice(">≠" if term.is_diagonal else "≠")
        where = random.choice([None, s.j <= k]) if term.indices else None
        claim = Fact(term, relation, sides(term, 0)[1], where)
        is_accepted = all(holds(x, facts) for x in (*claim.conditions, claim))
        limits = size_conditions([*claim.terms, *facts[0].terms, *facts[1].terms])
        usable = [examples[at] for at in sorted(meets[facts[0]] & meets[facts[1]])]
        usable = [x for x in usable if not any(map(x.counterexample, limits))]
        try:
            is_false = any(
                x.counterexample(claim) for x in usable[: 12 if is_accepted else 1]
            )
        except Undefined:
            is_false = True
        assert not (is_accepted and is_false), f"seed {seed}: {claim}, given {facts}"
        accepted, refuted = accepted + is_accepted, refuted + is_false
    assert min(accepted, refuted) > SEEDS / 2


def random_gap(random, depth):
    """Mostly the forms that a gap may have, with some that it may not."""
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
