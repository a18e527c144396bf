"""MyST becomes ordinary Markdown, with the book's numbers."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from publish.source.labels import find_labels
from publish.source.pages import Page
from publish.source.plain import Plain

THEOREM = """\
:::{prf:theorem} Best
:label: thm-best
If $a =
b$, then

$$
c
$$ (eq-c)
:::"""
EXERCISE = ":::{exercise} Try\n:label: ex-try\nWhy?\n:::"
SOLUTION = ":::{solution} ex-try\n:class: dropdown\nSo.\n:::"
FIGURE = {"name": "fig-cloud", "caption": "See {eq}`eq-c`."}


def page(name, chapter, *texts):
    figure = new_code_cell(metadata={"mystnb": {"figure": {"caption": "Unnamed."}}})
    named = new_code_cell(metadata={"mystnb": {"figure": FIGURE}} if chapter else {})
    cells = [*map(new_markdown_cell, texts), figure, named]
    return Page(name, chapter, new_notebook(cells=cells))


LABELS = find_labels(
    [
        page(
            "seven", 7, "(ch-seven)=\n# Seven", "$$\nx\n$$", THEOREM, EXERCISE, SOLUTION
        ),
        page("toolkit", None, "(app-toolkit)=\n# Toolkit"),
    ]
)


@pytest.mark.parametrize(
    "myst, plain",
    [
        ("{numref}`Chapter %s\n<ch-seven>`", "Chapter 7"),
        ("{ref}`ch-seven`, {ref}`ex-try`", "Seven, Exercise 7.1"),
        ("{prf:ref}`thm-best`, {numref}`fig-cloud`", "Theorem 7.1, Figure 7.2"),
        ("- a {term}`long\n  axis <axis>` {eq}`eq-c`", "- a long axis (7.1)"),
        ("{ref}`Toolkit <app-toolkit>`", "Toolkit"),
        ("{ref}`this <app-toolkit>`", "this (see “Toolkit” in the book)"),
        ("$x_{i}$`code` and `{a}`", "$x_{i}$`code` and `{a}`"),
        ("```python\n{ref}`no`\n```", "```python\n{ref}`no`\n```"),
        ("term\n: meaning", "- **term** meaning"),
        ("{cite:t}`halko2011`", "Halko et al. (2011)"),
        ("{cite:p}`tipping1999`", "(Tipping and Bishop, 1999)"),
        (":::{prf:proof}\nSo.\n:::", "> **Proof**\n> \n> So."),
        (EXERCISE, "### Exercise 7.1: Try\n\nWhy?"),
        (
            THEOREM,
            "> **Theorem 7.1: Best**\n> \n> If $a = b$, then\n> \n> $$c \\tag{7.1}$$",
        ),
    ],
)
def test_conversion(myst, plain):
    assert Plain(LABELS).markdown(myst) == plain


def test_links_and_captions():
    plain = Plain(LABELS, links_out=True)
    assert (
        plain.markdown("{ref}`ex-try`") == "[Exercise 7.1](seven.ipynb#cell-id=ex-try)"
    )
    assert (
        plain.caption(FIGURE)
        == "**Figure 7.2.** See [(7.1)](seven.ipynb#cell-id=thm-best)."
    )


@pytest.mark.parametrize(
    "myst, complaint",
    [
        (":::{margin}\nAside.\n:::", "margin"),
        ("```{solution} ex-try\nSo.\n```", "solution"),
        ("- item\n\n  :::{note}\n  Nested.\n  :::", "colon_fence"),
        ("Press {kbd}`Enter`.", "kbd"),
        ("{ref}`nowhere`", "nowhere"),
        ("% a comment", "comment"),
        ("![A cloud.](cloud.png)", "image"),
        ("[the next](08_svd.ipynb)", "by a label"),
        ("{cite}`nobody1900`", "no entry 'nobody1900'"),
        (":::{prf:remark}\nSo.\n:::", "Give a label"),
        (":::{figure} none.png\n:name: fig-cloud\n:alt: A.\n:::", "needs a PNG"),
        ("Text.[^1]\n\n[^1]: A footnote.", "footnote"),
    ],
)
def test_the_unknown_is_refused(myst, complaint):
    with pytest.raises(ValueError, match=complaint):
        Plain(LABELS).markdown(myst)


def test_a_link_within_a_notebook_names_no_file():
    plain = Plain(LABELS, LABELS["ex-try"].page)
    assert plain.markdown("{ref}`ex-try`") == "[Exercise 7.1](#ex-try)"


def test_no_letter_touches_a_formula():
    assert Plain(LABELS).markdown("the $j$th of $k$.") == "the $j$\u2060th of $k$."
