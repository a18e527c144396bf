"""A line means what it would on paper, however it was typed."""

from fractions import Fraction
from random import Random

import pytest

from pcalib.algebra import (
    Cov,
    E,
    IllFormed,
    Product,
    Sum,
    Var,
    block,
    d,
    det,
    diag,
    entries,
    entry,
    exp,
    first_k,
    gradient,
    identity,
    index,
    inverse,
    k,
    let,
    log,
    matrix,
    n,
    norm2,
    ones,
    pi,
    scalar,
    trace,
    vector,
)
from pcalib.algebra.examples.evaluate import Example
from pcalib.algebra.examples.finder import counterexample
from pcalib.algebra.examples.reals import Undefined
from pcalib.algebra.examples.sizes import Sizes
from pcalib.algebra.expressions.facts import equal
from pcalib.algebra.expressions.style import LETTERS, TEX, write
from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.proof.prover import proves
from pcalib.algebra.settings import Lambda, Q, Qk, S, U, X, Xc, i, j, lam, q, u, x, xbar
from pcalib.algebra.typed.cursor import Unreadable
from pcalib.algebra.typed.letters import Letters
from pcalib.algebra.typed.parser import read
from pcalib.algebra.typed.writing import as_typed

z, mu, y = scalar("z"), scalar("mu"), vector("y", d)
a, A = entries(let("a", Q.T @ u), "a"), matrix("A", d, d, "invertible")
w, Sigma = let("w_j", norm2(U.T @ q[j])), matrix("Sigma", d, d, "diagonal")
IN_PLAY = [S, U, u, y, z, mu, A, Xc, Qk, lam[j], a[j], w, Sigma, first_k(Sigma)]
THE_LETTERS = Letters(IN_PLAY, LETTERS)
weighted = Sum(j, lam[j] * a[j] ** 2)
SPELLINGS = {
    u.T @ S @ u: [
        *["u' S u", "u^T S u", "u’Su", "u‘ S u", "u′Su", "u`Su", "uᵀSu", "uTSu"],
        *["u^tSu", "u^{T}Su", r"$u^\top S u$", "u.T @ S @ u", "u'*S*u", "𝑢'𝑆𝑢"],
        *["= u' S u", " u'\u00a0S u. ", "u'S. u", r"u^{\mathsf{T}} S u"],
    ],
    norm2(y - z * u): [
        *["|y - z u|^2", "||y-zu||^2", "‖y − zu‖²", "|y – z*u|**2", "norm2(y - z u)"],
        *[r"\left\| y - z u \right\|_2^2"],
    ],
    trace(U.T @ S @ U): ["tr(U' S U)", "Tr(U’SU)", "trace[U'SU]", "tr U'SU"],
    weighted: [
        *["sum_j lambda_j a_j^2", "Σ_j λ_j a_j²", "∑ⱼ λⱼaⱼ²", "sum_jlambda_ja_j^2"],
        *[r"\sum_{j=1}^{d} \lambda_j a_j^2", "sum lamda_j aj^2", "sum j λj aj^2"],
        *["Sum(j, lam[j] * a[j] ** 2)", "sum_j=1^d λ_j a_j^2"],
        *["sum_i lambda_i a_i^2", "sum_k λ_k a_k^2", "sum_m λ_m a_m^2"],
    ],
    Sum(j <= k, w): ["sum_(j<=k) w_j", "sum_{j=1}^k w_j", "sum_j≤k wj"],
    Sum(j > k, w): ["sum_{j>k} w_j", "sum_j>k w_j", "sum_{j=k+1}^d w_j"],
    Sum(j, q[j].T @ Sigma @ q[j]): ["Σ_j q_j' Σ q_j", "sum_j q_j' Sigma q_j"],
    first_k(Sigma): ["Σ_k", "Sigma_k"],
    x[i] - xbar: [
        *["x_i - xbar", "xi - x̄", r"x_{i}-\bar{x}", r"x_i - \bar x", "xᵢ — x bar"],
        *["x_i - bar(x)", "x_i - x_bar"],
    ],
    Xc.T @ Xc: ["X_c' X_c", "Xc'Xc", "X_c^T X_c"],
    X - ones(n) @ xbar.T: ["X - 1 xbar'", "X - 𝟏xbar'", "X - ones xbar'"],
    identity(d) - U @ U.T: ["I - UU'", "I_d - U U'"],
    U.T @ U - identity(k): ["U'U - I"],
    lam[k + 1]: ["λ_(k+1)", "lambda_{k + 1}", "λₖ₊₁"],
    mu * q[1]: ["mu q_1", "µq1", "μ·q₁"],
    S @ S: ["S^2", "SS"],
    inverse(A): ["A^-1", "A⁻¹", "A^{-1}", "inv(A)"],
    Lambda**-0.5: ["Λ^(-1/2)", "Lambda^-1/2", "Λ^{-0.5}"],
    z**0.5: ["sqrt(z)", "√z", "z^(1/2)"],
    u.T @ y: ["u·y"],
    (u.T @ S @ u) / (u.T @ u): ["u'Su / u'u", r"\frac{u'Su}{u'u}"],
    S * (u.T @ u): ["S u'u"],
    u.T @ Term("zero", (), u.shape): ["u' 0"],
    1 / (n - 1) * Sum(i, norm2(x[i])): ["1/(n-1) sum_i |x_i|^2"],
    Sum(i, x[i]) - xbar: ["sum_i x_i - xbar"],
    norm2(y - norm2(u) * u): ["|y - |u|^2 u|^2"],
    norm2(z * norm2(u) * y): ["|z |u|^2 y|^2"],
    gradient(u.T @ S @ u, u): ["grad_u (u'Su)", "∇_u u'Su", r"\nabla_{u}(u'Su)"],
    gradient(z**2, z): ["d/dz z^2", "∂/∂z (z^2)", r"\frac{d}{dz}(z^2)", "d(z^2)/dz"],
    gradient(z, u): ["dz/du", "∂z/∂u", r"\dfrac{\partial z}{\partial u}"],
    z ** Fraction(1, 3): [r"\sqrt[3]{z}", r"z^{\frac13}"],
    a[j] ** 2: ["a^2_j", "a^{2}_{j}"],
    Xc.T: ["X^T_c", r"X^\top_c"],
    X - 1 / n * ones(n) @ ones(n).T @ X: [
        "X - (1/n)11^T X",
        r"X - \tfrac1n 1_n 1_n' X",
    ],
    X.T @ ones(n) / (ones(n).T @ ones(n)): ["X'1/(1'1)"],
    entries(u, "u")[j]: ["u_j"],
    first_k(Lambda): ["Lambda_k", "Λ_k"],
    entry(A, j, 1): ["A_{j1}", "A_{j,1}", "(A)_{j1}"],
    log(det(A)): ["log det A", r"\log|A|", "ln(det(A))", r"\log\det\left(A\right)"],
    exp(-z / 2): ["exp(-z/2)", "e^{-z/2}"],
    (2 * pi) ** (d / 2): ["(2 pi)^(d/2)", r"(2\pi)^{\frac{d}{2}}"],
    Product(j, lam[j]): ["prod_j λ_j", r"\prod_{j=1}^d \lambda_j", "∏_j λ_j"],
    E[y @ y.T]: ["E[y y']", "E(yy')", r"\mathbb{E}\left[yy^T\right]", "𝔼[yyᵀ]"],
    Cov(y, u): ["Cov(y, u)", r"\operatorname{cov}(y,u)"],
    block([A, U], [U.T, identity(k)]): [
        *["[A, U; U', I]", r"\begin{pmatrix} A & U \\ U^T & I \end{pmatrix}"]
    ],
}


def reading(typed, shape):
    return next(x for x in read(typed, THE_LETTERS)[-1].readings if x.shape == shape)


@pytest.mark.parametrize(
    ("typed", "meant"), [(x, term) for term, ways in SPELLINGS.items() for x in ways]
)
def test_each_spelling_is_read(typed, meant):
    assert reading(typed, meant.shape) == meant


def test_a_renamed_index_captures_no_other():
    other = index("m", d)
    assert reading("sum_m λ_m a_j", ("1", "1")) == Sum(other, lam[other] * a[j])
    twice = reading("sum_j sum_m w_j w_m", ("1", "1"))
    assert "w_{m}" in write(twice, TEX)
    assert proves(equal(twice, Sum(j, w) ** 2), [])


@pytest.mark.parametrize(
    ("typed", "relation"),
    [("u", None), ("=u", "="), ("<= z", "≤"), (r"\geq z", "≥"), ("≥z", "≥")],
)
def test_a_leading_sign_is_the_relation(typed, relation):
    assert read(typed, THE_LETTERS)[0].relation == relation


@pytest.mark.parametrize(
    ("typed", "fault", "complaint"),
    [
        ("(u + y)' S (u + y", "(", "never closed"),
        ("u + y)' S", ")", "closes nothing"),
        ("|y - z u^2", "u^2", "squared length"),
        ("|y - z u", "|", "never closed"),
        ("uSu", "uS", "transpose"),
        ("u’ S v", "v", "no “v”"),
        ("u' s u", "s", "Capitals"),
        ("β u", "β", "no “β”"),
        ("ν", "ν", "no “ν”"),  # and not n times u
        ("S - z", "S - z", "Cannot add"),
        ("u' S u +", "", "missing at the end"),
        ("z2", "z2", "could be a power"),
        ("1,5 u", "1,", "0.5"),
        ("z_j", "z_j", "no subscript"),
        ("λ u", "λ", "λ_1"),
        ("λ_i", "λ_i", "i runs to n"),
        ("w_1", "w_1", "takes an index"),
        ("sum_{j=2}^d λ_j", "sum_{j=2}^d λ_j", "from 1 to d"),
        ("tr(I)", "tr(I)", "I_d or I_k"),
        ("y / u", "y / u", "not a number"),
        ("z / 0", "z / 0", "divide by 0"),
        ("z^*", "^*", "T or a number"),
        ("z^2^3", "^2^3", "two ways"),
        ("tr(2I)", "tr(2I)", "I_d or I_k"),
        ("λ_1 + ... + λ_d", "...", "sum_j"),
        ("A^-1_{jj}", "A^-1_{jj}", "two ways"),
        ("< z", "<", "<="),
        ("u 😀", "😀", "no meaning"),
        ("__import__('os')", "_", "subscript"),
    ],
)
def test_a_slip_is_named_and_placed(typed, fault, complaint):
    with pytest.raises(Unreadable, match=complaint) as caught:
        read(typed, THE_LETTERS)
    assert typed[caught.value.start : caught.value.end].strip() == fault


@pytest.mark.parametrize(
    "typed",
    ["(" * 190 + "u" + ")" * 190, "u" * 5000, "z" + "^12" * 40, "sum_j " * 60 + "z"]
    + ["+".join("z" * 190), "(z+mu+n+d+k)^12" * 4, "u" + "'" * 300, "|" * 300],
    ids=len,
)
def test_a_monstrous_line_is_refused(typed):
    with pytest.raises(Unreadable):
        read(typed, THE_LETTERS)


def test_any_text_is_read_or_refused_with_a_place():
    random, ways = Random(0), [x for ways in SPELLINGS.values() for x in ways]
    keys, readable = sorted({*"".join(ways), *'<>&"\n\0%#!?;:~½\u0304\ud83d'}), 0
    for _ in range(1500):
        typed = list(" ".join(random.sample(ways, random.choice([1, 1, 2]))))
        for _ in range(random.randint(1, 3)):
            at = random.randint(0, len(typed))
            typed[at : at + random.randint(0, 2)] = random.sample(
                keys, random.randint(0, 1)
            )
        try:
            read("".join(typed), THE_LETTERS)
            readable += 1
        except Unreadable as error:
            assert 0 <= error.start <= error.end <= len(typed), "".join(typed)
    assert 75 < readable < 1425


def random_term(random, depth):
    if depth == 0:
        return random.choice([*IN_PLAY, x[i], n, lam[1], q[k + 1], Lambda, xbar])
    while True:
        left, right = (random_term(random, random.randrange(depth)) for _ in "lr")
        try:
            return random.choice(OPERATIONS)(left, right)
        except IllFormed:
            continue


OPERATIONS = [
    *[Term.__add__, Term.__sub__, Term.__mul__, Term.__truediv__, Term.__matmul__],
    *[lambda a, b: a.T @ b, lambda a, b: -a, lambda a, b: 2 * a, lambda a, b: a**2],
    *[lambda a, b: norm2(a), lambda a, b: trace(a), lambda a, b: Sum(j > k, a)],
    *[lambda a, b: E[a], Cov, lambda a, b: Var(a), lambda a, b: det(a), Term.__pow__],
    *[lambda a, b: log(a), lambda a, b: exp(a), lambda a, b: diag(a)],
    *[lambda a, b: block([a, b]), lambda a, b: entry(a, j, 1)],
    lambda a, b: Product(j, a),
]


def test_a_random_term_keeps_its_value_when_typed():

    random, example = Random(1), Example(Sizes(n=2, d=3, k=2, r=1))
    for _ in range(250):
        term = random_term(random, 3)
        for typed in as_typed(term, LETTERS), write(term, TEX):
            try:
                claim = equal(term, reading(typed, term.shape))
                assert counterexample([example], claim) is None, typed
            except Undefined:
                continue
