"""A setting is stated once, and nothing that it states goes out of reach."""

import shutil
import subprocess

import pytest

from pcalib.algebra import Exercise, Given, Setting, at_least, equal, let, norm2, scalar
from pcalib.algebra.settings import S, U, j, lam, orthonormal_U, u, unit_u
from tests.pcalib.algebra import textbook
from tests.pcalib.algebra.reader import BeautifulSoup

P, mu = let("P", U @ U.T), scalar("mu")
setting = Setting(orthonormal_U, P, u, lam)


def headings(shown):
    """Those that are seen at once, and those that are folded."""
    page = BeautifulSoup(shown._repr_html_(), "html.parser")
    seen, folded = ".derivation > .premise :is(b, strong)", "details .premise b"
    return [[x.get_text() for x in page.select(where)] for where in (seen, folded)]


def twice(given):
    return given.start(P @ P @ u).equals(P @ u, by=orthonormal_U)


def test_a_setting_shows_what_it_states():
    assert str(setting).splitlines() == [
        "For: Λ (d × d) diagonal; U (d × k); u (d)",
        "Where: P = U Uᵀ; Λ has diagonal λ[1], ..., λ[d]",
        "Given: Uᵀ U = Iₖ",
    ]


def test_a_chain_from_it_folds_what_is_not_new():
    assert headings(twice(setting)) == [[], ["For", "Where", "Given"]]
    latex = twice(setting)._repr_latex_()
    assert "in the setting above" in latex and "given" not in latex.lower()


def test_what_is_new_is_shown():
    sign = at_least(mu, 0)
    chain = Given(setting, sign).start(0).at_most(mu * norm2(P @ u), by=sign)
    assert headings(chain)[0] == ["For", "given"]
    assert r"\mu {} \ge 0" in chain._repr_latex_().partition("alignedat")[0]


def test_a_setting_can_be_continued():
    longer = Setting(setting, unit_u)
    assert headings(longer)[0] == ["Also", "given"]
    assert headings(longer.start(u.T @ u).equals(1, by=unit_u))[0] == []
    assert headings(Given(setting, unit_u).start(u.T @ u).equals(1, by=unit_u))[0]


def test_everything_else_prints_everything():
    own = twice(Given(orthonormal_U))
    assert headings(own) == [["For", "Where", "Given"], []]
    assert str(twice(setting)) == str(own) and twice(setting).latex() == own.latex()
    task = Exercise(setting, own.conclusion)
    assert headings(task) == [["For", "Where", "Given", "Show"], []]


def test_the_small_print_is_data():
    said = twice(setting).small_print
    assert set(said.symbols) == {U, u} and said.definitions == [P]
    assert said.hypotheses == (orthonormal_U,)


def test_one_line_keeps_its_reasons_and_its_label():
    chain = twice(Given(orthonormal_U)).on_one_line()
    assert headings(chain)[0] == ["For", "Where", "Given"]
    last_line = chain._repr_latex_().splitlines()[-1]
    assert "P P u{} = P u" in last_line and "since" in last_line
    assert "proved for all sizes" in last_line


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_latex_compiles_with_amsmath_alone_and_fits_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(Given, "test", lambda *_: None)  # the other tests do that
    shown = [getattr(textbook, name)() for name in textbook.NAMES]
    shown += [setting, twice(setting).on_one_line(), Exercise(Given(), equal(S, S.T))]
    why = r"5% of $\lambda_1$ & {a_b} #1 < \end{document} ~ é"
    shown.append(Given().start(lam[j]).equals(lam[j], why=why).named(why))
    body = "\n\n".join(x.latex() for x in shown)
    source = rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}"
    (tmp_path / "notes.tex").write_text(source + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "notes.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert r"Overfull \hbox" not in run.stdout
