"""Typed notes give what the Python chain gives, and a slip gets a place and a cure."""

import ast
import json
import re
from fractions import Fraction

import pytest

from pcalib.algebra import (
    FalseStep,
    Given,
    IllFormed,
    Refused,
    Unproved,
    bracket,
    declare,
    derive,
    exercise,
    let,
)
from pcalib.algebra.judge.scratchpad import reply_to_notes
from pcalib.algebra.proof import effort
from pcalib.algebra.settings import U, orthonormal_U
from tests.paths import ROOT

PROJECTING = """
U: matrix d x k
v: vector d
given U'U = I
let P = U U'
"""
TWICE = PROJECTING + "P P = U (U'U) U'  # write it out\n= P"
LETTERS = """
A, B: matrix d x d
C: positive d x d
u, v: vector d
a, b: number
x, y: random number
w, z: random vector d
"""


def test_notes_give_what_the_python_chain_gives():
    P = let("P", U @ U.T)
    chain = (
        Given(orthonormal_U)
        .start(P @ P)
        .equals(U @ bracket(U.T @ U) @ U.T, why="write it out")
        .equals(P, by=orthonormal_U, why=("definition of", P))
    )
    assert derive(TWICE)._repr_html_() == chain._repr_html_()


@pytest.mark.parametrize(
    "notes",
    [
        TWICE.replace("\n", "\r\n"),
        "\ufeff" + TWICE.replace("\n", "\n\t").replace(" = ", "\u00a0=\u00a0"),
        TWICE.replace("'", "’").replace("d x k", "d×k"),
        TWICE.replace("U: matrix d x k", r"U \in \mathbb{R}^{d \times k}"),
        TWICE.replace("out\n= P", "out\n=\n P."),
        PROJECTING
        + r"""\[ \begin{aligned}
        P P &= U \left(U^\top U\right)
               U^\top \quad \text{(write it out)} \label{eq:one} \\[2pt] % and so
            &= P \nonumber
        \end{aligned} \]""",
    ],
    ids=range(6),
)
def test_they_mean_the_same_however_they_are_saved(notes):
    assert str(derive(notes)) == str(derive(TWICE))


def test_only_the_hypotheses_that_a_step_needs_are_cited():
    chain = derive(PROJECTING + "given v'v = 1\nP U = U")
    assert [str(fact) for fact in chain.hypotheses] == [str(orthonormal_U)]


def test_a_result_is_cited_by_its_name_in_the_same_notes_or_later():
    named = TWICE.replace("P P =", "name projecting twice\nP P =")
    later = "P P v = P v"
    for chain in derive(f"{named}\n{later}"), derive(later, using=derive(named)):
        assert "by projecting twice" in str(chain) and chain.hypotheses


def test_a_setting_is_not_printed_again():
    chain = derive("P U = U", using=declare(PROJECTING))
    assert "in the setting above" in chain._repr_latex_()


def test_the_page_shows_which_way_each_step_holds():
    chain = derive(LETTERS + "C u = v\nso u = C^-1 v\nso u'u = u' C^-1 v")
    assert [step.claim.relation for step in chain.steps] == ["⟺", "⟹"]
    assert chain.conclusion.relation == "⟹"


def test_steps_from_a_given_equation_show_their_last_outright():
    chain = derive(LETTERS + "given A u = v\nA u = v\n=> v'A u = v'v")
    assert str(chain.conclusion) == "vᵀ A u = vᵀ v"
    assert [str(fact) for fact in chain.hypotheses] == ["A u = v"]


@pytest.mark.parametrize(
    "step",
    [
        "R: matrix d x d\ngiven R'R = I\nR R' = I",
        "P: diagonal positive d x d\ngiven P^-1 u = P^-1 v\nP (P^-1 u) = P (P^-1 v)",
        "given v'A v >= 0\nd v'A v >= 0",
        "(u'v)^2 <= |u|^2 |v|^2",
        "M: matrix M x M\nt: vector M\ntr(M t t') = t'M t",
        "[A, B; 0, C]^T = [A', 0; B', C]",
        "tr [A, B; B, C] = tr A + tr C",
        "given A invertible\n[A, B; 0, C]^-1 = [A^-1, -A^-1 B C^-1; 0, C^-1]",
        "grad_C log det C = C^-1",
        "C^(1/2) C^(1/2) = C",
        "(A B)_ij = sum_l A_il B_lj",
        "given x, y independent\nVar(x + y) = Var(x) + Var(y)",
        "given a > 0\nlog a <= a - 1",
        "given 0 < a <= 1\nlog(a^2) = 2 log a",
        "E[x]^2 <= E[x^2]",
        "given u_i > 0, v_i > 0\nsum_i u_i log(v_i/u_i) <= sum_i u_i (v_i/u_i - 1)",
        r"(a + b)^2 \overset{(1)}{=} a^2 + 2ab + b^2",
        " + ".join(f"1/(d + {i})" for i in range(1, 13)) + " >= 0",
    ],
)
def test_a_usual_step_is_proved(step):
    assert derive(LETTERS + step).is_proved


@pytest.mark.parametrize(
    "slip",
    [
        "E[x y] = E[x] E[y]",
        "given Cov(x, y) = 0\nE[x^2 y^2] = E[x^2] E[y^2]",
        "t: random number\ngiven x ⊥ y, y ⊥ t\nCov(x, t) = 0",
        "E[x^2] = E[x]^2",
        "Var(x + y) = Var(x) + Var(y)",
        "Var(a x) = a Var(x)",
        "Cov(w, z) = Cov(z, w)",
        "Cov(A w) = A' Cov(w) A",
        "given x > 0\nE[1/x] = 1/E[x]",
        "given x > 0\nE[log x] = log E[x]",
        "det(A + B) = det(A) + det(B)",
        "det(a A) = a det(A)",
        "given a > 0, b > 0\nlog(a + b) = log a + log b",
        "exp(a b) = exp(a) exp(b)",
        "det [A, B; C, A] = det(A A - B C)",
        "[A, B; C, A]' = [A, C; B, A]",
        "[A, 0; 0, B] [B, 0; 0, A] = [B, 0; 0, A] [A, 0; 0, B]",
        "given A invertible\ngrad_A det A = det(A) A^-1",
        "D: positive d x d\n(C + D)^(1/2) = C^(1/2) + D^(1/2)",
        "u'A u = u'v\n=> A u = v",
        "A u = v\n<=> u'A u = u'v",
        "a u = a v\n=> u = v",
        "a^2 = a\n=> a = 1",
        "a <= b\n=> a^2 <= b^2",
    ],
)
def test_a_classic_slip_is_refuted_and_the_prover_alone_does_not_accept_it(slip):
    with pytest.raises(FalseStep) as refusal:
        derive(LETTERS + slip)
    found = refusal.value.counterexample
    assert found.left != found.right
    assert not found.outcomes or sum(chance for chance, _ in found.outcomes) == 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Given, "test", lambda *_, **__: None)
        with pytest.raises(Unproved):
            derive(LETTERS + slip)


def test_a_counterexample_of_chance_checks_by_hand():
    with pytest.raises(FalseStep) as refusal:
        derive(LETTERS + "E[x y] = E[x] E[y]")
    found = refusal.value.counterexample
    table = [(p, *(x[0] for x in values.values())) for p, values in found.outcomes]
    assert len(table) <= 3
    assert found.left[0] == sum(p * x * y for p, x, y in table)


@pytest.mark.parametrize(
    "rows, marked, cure",
    [
        ("given a b > 0\nlog(a b) = log a + log b", "log(a b) =", "given a > 0"),
        ("A^-1 A = I", "A^-1", "given A invertible"),
        ("u'A s = 0", "s", "Declare"),
        ("u A = u", "u A", "transpose"),
        ("A u = u'", "A u", "a column .* a row"),
        ("c: vectr d", "vectr", "vector d"),
        ("c: matrix 2 x 2", "matrix", "one letter"),
        ("u: number", "u", "another letter"),
        ("given u'u", "u'u", "looks like"),
        ("given a > 0, a < 0\na = a", "a > 0", "contradict"),
        ("A u\nB u", "A u", "Begin the next line"),
        ("‖A‖_2^2 = tr(A'A)", "‖A", "only norms"),
        ("let f = a^2\nf' = a^2", "f'", "df/dx"),
        (r"\frac{d^2}{da^2} a^3 = 6a", r"\frac", "second derivative"),
        ("E[w | z] = z", "E[w", "conditional"),
        ("u^\top u = a", " op", "put r before"),
        ("__import__('os') = 1", "_", "subscript"),
        ("((999999999^12)^12)^12 = 1", "((9", "large"),
        ("sqrt(" * 19 + "d" + ")" * 19 + " = 1", "sqrt", "large"),
        ("grad_a grad_a grad_a a^9 = a", "grad", "large"),
    ],
)
def test_a_slip_gets_its_line_its_place_and_a_cure(rows, marked, cure):
    notes = LETTERS + rows
    with pytest.raises(IllFormed, match=cure) as caught:
        derive(notes)
    refusal = caught.value
    typed = notes.split("\n")[refusal.line].replace("\t", " ")
    assert typed[refusal.column - 1 :].startswith(marked)
    assert refusal._render_traceback_() == [f"{type(refusal).__name__}: {refusal}"]


@pytest.mark.parametrize(
    "rows",
    [
        "sum_j u_j + v_j = sum_j (u_j + v_j)",
        "given a > 0, b > 0\n1/a b = 1/(a b)",
        "given a > 0, b > 0\nlet c = 1/2a\nc a = 1/2",
        "|A| |A| = tr(A'A)",
    ],
)
def test_a_line_that_can_be_read_two_ways_is_asked_about(rows):
    with pytest.raises(IllFormed, match="more than one way"):
        derive(LETTERS + rows)


@pytest.mark.parametrize("notes", ["a" * 20_000, LETTERS + "a = a\n" * 200], ids=len)
def test_notes_past_the_limits_are_refused(notes):
    with pytest.raises(IllFormed, match="at most"):
        derive(notes)


HIDDEN = PROJECTING + "P P\n? = U (U'U) U'  # write it out\n= P"


def test_a_hidden_line_is_in_the_solution_and_not_in_the_question():
    solution = derive(HIDDEN)
    question = solution.question()
    for secret in r"(U^{\top} U)", "write it out":
        assert secret in solution.latex()
        assert secret not in question.latex() + question._repr_html_()


def test_a_reason_in_unicode_is_set_as_mathematics():
    assert derive(TWICE.replace("write it out", "β̂ is x̄⁻¹ λⱼ")).latex().isascii()


def test_the_small_print_is_a_choice():
    assert "Given" in derive(TWICE).latex()
    assert "Given" not in derive(TWICE).latex(small_print=False)


def test_the_scratchpad_checks_what_fills_a_blank():
    assert reply_to_notes(HIDDEN)["question"]["blanks"] == 1
    kinds = {
        "U U' U U'": "checked",
        "= 2 P": "false",
        "P": "unreadable",
        "": "unreadable",
    }
    for answer, kind in kinds.items():
        assert reply_to_notes(HIDDEN, [answer])["kind"] == kind


def test_the_magic_keeps_a_result_only_while_it_holds():
    shell = pytest.importorskip("IPython").InteractiveShell()
    from pcalib.algebra import load_ipython_extension

    load_ipython_extension(shell)
    shell.run_cell_magic("derive", "twice", TWICE)
    assert shell.run_cell_magic("derive", "using twice", "P P v = P v").is_proved
    with pytest.raises(FalseStep):
        shell.run_cell_magic("derive", "twice", TWICE + " + P")
    assert "twice" not in shell.user_ns


LOST = PROJECTING + "show |v - P v|^2 = |v|^2 - |U'v|^2\nvia |v|^2 - 2 v'P v + v'P P v"
HONEST = ["= (v - P v)'(v - P v)", "= v'v - 2 v'P v + v'P P v", "= v'v - v'P v"]
GOAL = "= |v|^2 - |U'v|^2"


def test_part_marks_grow_with_the_steps():
    task = exercise(LOST)
    shares = [
        task.grade("\n".join([*HONEST, GOAL][:count])).share for count in range(5)
    ]
    assert shares == sorted(shares) and shares[0] == 0 < shares[2] < shares[4] == 1
    assert task.mark("\n".join([*HONEST, GOAL]))
    slipped = task.grade("\n".join([*HONEST[:2], "= v'v + v'P v", GOAL]))
    assert slipped.share == shares[2] and "false" in slipped.reason


@pytest.mark.parametrize(
    "answer",
    [
        GOAL,
        f"{GOAL} + v'v - v'v\n{GOAL}",
        f"= |v|^2 - 2 v'P v + v'P P v\n{GOAL}",
        f"given |v - P v|^2 {GOAL}\n|v - P v|^2 {GOAL}",
        "import os",
        "...",
    ],
)
def test_nothing_is_earned_by_a_leap_or_by_copying(answer):
    assert exercise(LOST).grade(answer).share == Fraction(0)


def test_multiplying_everything_out_is_a_step():
    task = exercise(
        "u, v: vector d\nS: symmetric d x d\n"
        "show (u + v)'S(u + v) - (u - v)'S(u - v) = 4 u'S v"
    )
    for first in [
        "u'Su + u'Sv + v'Su + v'Sv - u'Su + u'Sv + v'Su - v'Sv",
        "(u' + v')(Su + Sv) - (u' - v')(Su - Sv)",
    ]:
        assert task.grade(f"= {first}\n= 2u'Sv + 2v'Su\n= 4u'Sv").share == 1
        with pytest.raises(Refused, match=re.escape("the goal is")):
            task.mark(f"= {first}\n= 2u'Sv + 2v'Su")


def snippets():
    cells = json.loads((ROOT / "book/checking.ipynb").read_text("utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return [source for source in code if "pcalib" in source]


@pytest.mark.parametrize("source", snippets(), ids=range(len(snippets())))
def test_each_snippet_of_the_guide_runs_alone(source, capsys):
    *statements, last = ast.parse(source).body
    names = {}
    exec(ast.unparse(statements), names)
    if isinstance(last, ast.Expr):
        assert eval(ast.unparse(last), names)
    else:
        exec(ast.unparse(last), names)
        assert capsys.readouterr().out.startswith("Line ")


def test_a_search_that_runs_out_of_effort_is_only_unproved(monkeypatch):
    monkeypatch.setattr(effort, "MOST", 5)
    with pytest.raises(Unproved):
        derive(LETTERS + "(A + 7 B)(A - 7 B) = A A - 7 A B + 7 B A - 49 B B")
