"""Seeded random expressions that use the whole vocabulary."""

from fractions import Fraction

from pcalib.algebra import (
    Sum,
    bracket,
    columns,
    d,
    entries,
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
    ones,
    scalar,
    trace,
    vector,
)
from pcalib.algebra.expressions.terms import Term, as_term
from pcalib.algebra.settings import Lambda, Q, S, U, X, i, j, lam, q, u, x, xbar

mu, p = scalar("mu"), scalar("p", positive=True)
v, y, c = vector("v", d), vector("y", n), vector("c", k)
A, L = matrix("A", d, d), matrix("L", d, d, "invertible")
D, G = matrix("D", d, d, "diagonal", "positive"), matrix("G", k, k, "diagonal")
l, m = index("l", d), index("m", k)
a, delta = entries(let("a", Q.T @ u), "a"), entries(D, "delta")

POSITIVE = [as_term(2), as_term(3), p, n, n - 1, d, p + 1, 2 * p]
LEAVES = [
    *[mu, k, p**0.5, p**-1, as_term(Fraction(2, 3)), *POSITIVE[:4]],
    *[lam[j], lam[l], lam[1], lam[k], lam[d], delta[j], a[j], a[l], a[2]],
    *[entries(A, "alpha")[j], entries(y, "y")[i], entries(c, "c")[m]],
    *[entries(G, "g")[m], entries(first_k(Lambda), "kappa")[m]],
    *[u, v, y, c, xbar, ones(n), x[i], x[1], x[2], x[n], columns(U, "u")[m]],
    *[q[j], q[l], q[1], q[2], q[k], q[k + 1], q[d]],
    *[A, L, inverse(L), S, Q, Lambda, Lambda**2, D, D**-0.5, inverse(L).T, G],
    *[U, X, first_k(Q), first_k(Lambda), first_k(D), first_k(X)],
    *[identity(d), identity(k), identity(n)],
]
RANGES = [i, j, j, l, m, j <= k, j > k, l <= k, l > k, i <= k, m <= k, m > k]
VARIABLES = [mu, p, u, v, y, A, U, X, Q]
POWERS = [-1, -1, -2, 0.5, 0.5, -0.5, 1.5, 0, 3]
SIDES = ["1", "1", "1", "d", "d", "d", "k", "n"]


def random_term(random, depth, shape=None, leaves=LEAVES, beyond=0, may_move=True):
    """`beyond` weights the operations that need a hypothesis: /, roots and inverses."""
    shape = shape or (random.choice(SIDES), random.choice(["1", "1", "d", "k"]))
    height, width = shape

    def part(shape=shape):
        less = depth - random.choice([1, 1, 2])
        return random_term(random, less, shape, leaves, beyond, may_move)

    if depth <= 0:
        return _leaf(random, shape, leaves)
    inner, number = random.choice(SIDES), ("1", "1")
    forms = [
        lambda: part() + part(),
        lambda: part() - part(),
        lambda: -part(),
        lambda: bracket(part()),
        lambda: part(number) * part(),
        lambda: part() * part(number),
        lambda: part() / random.choice(POSITIVE),
        *[lambda: part() / part(number)] * beyond,
        lambda: part((width, height)).T,
        *[lambda: part((height, inner)) @ part((inner, width))] * 5,
        *[lambda: _sum(random, part())] * 4,
    ]
    if shape == number:
        forms += [
            lambda: trace(part((inner, inner))),
            lambda: norm2(part((inner, random.choice(SIDES)))),
            lambda: part() ** 2,
        ]
        forms += [lambda: part() ** random.choice(POWERS)] * beyond
        forms += [lambda: (norm2(part((inner, "1"))) + p) ** 0.5] * beyond
    elif height == width:
        forms += [lambda: inverse(part())] * 3 * beyond
        forms += (
            [lambda: _diagonal(random, height) ** random.choice(POWERS)] * 3 * beyond
        )
    variables = [symbol for symbol in VARIABLES if symbol.shape == shape]
    if variables and may_move:
        forms.append(lambda: _gradient(random, part(number), variables))
    return random.choice(forms)()


def _leaf(random, shape, leaves):
    choices = [leaf for leaf in leaves if leaf.shape == shape]
    choices += [leaf.T for leaf in leaves if leaf.shape[::-1] == shape != leaf.shape]
    return random.choice(choices)


def _diagonal(random, size):
    one = identity(Term("size", name=size))
    own = {
        "d": [Lambda, D, Lambda**2, D @ Lambda],
        "k": [G, first_k(Lambda), first_k(D)],
    }
    first, second = (random.choice([one, *own.get(size, [])]) for _ in range(2))
    return first + random.choice([p, mu, 1, 0, norm2(u), lam[j]]) * second


def _sum(random, term):
    used = [over for over in RANGES if over.variables <= term.variables]
    return Sum(random.choice(used or RANGES), term)


def _gradient(random, function, variables):
    used = [symbol for symbol in variables if symbol in function.variables]
    return gradient(function, random.choice(used or variables))
