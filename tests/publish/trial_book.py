"""A small book that holds everything that CONTRIBUTING.md allows in a notebook."""

import shutil

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from publish.source.labels import STATEMENTS
from publish.source.plain import BOXES
from toolbox import ROOT

CONTENTS = """\
format: jb-book
root: book/index
parts:
  - caption: I. All
    numbered: 2
    chapters: [file: book/01_one, file: book/02_two, file: book/03_three]
  - caption: Appendices
    chapters: [file: book/bibliography]
"""
STATED = "\n\n".join(
    f":::{{prf:{kind}}} A {kind}\n:label: the-{kind}\nSo $a = b$.\n:::"
    for kind in STATEMENTS
)
BOXED = "\n\n".join(
    f":::{{{kind}}}{' Title' * (kind == 'admonition')}\nBoxed.\n:::"
    for kind in sorted(BOXES)
)
ONE = f"""\
(ch-one)=
# One

See {{cite:t}}`halko2011` and others {{cite:p}}`tipping1999,shlens2014`.

(sec-stated)=
## Statements

{STATED}

:::{{prf:proof}}
By inspection of

$$
a = b.
$$ (eq-plain)
:::

{BOXED}

:::{{admonition}} A detour
:class: dropdown
Folded.
:::

:::{{figure}} square.png
:name: fig-square
:alt: A grey square.
A square.
:::

word
: its meaning

## Exercises

:::{{exercise}} Explain it: In words
:label: ex-words
Why?
:::

:::{{solution}} ex-words
:class: dropdown
Because.
:::"""
TWO = """\
(ch-two)=
# Two

Recall {prf:ref}`the-theorem`, {prf:ref}`the-remark`, {eq}`eq-plain`, {ref}`ex-words`,
{numref}`fig-square`, {ref}`sec-stated` and {numref}`Chapter %s <ch-one>`."""


def write_notebook(path, text, code="print(6 * 7)"):
    cells = [new_markdown_cell(text), new_code_cell(code)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    language = {"name": "python", "pygments_lexer": "ipython3"}
    metadata = {"kernelspec": kernel, "language_info": language}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)


def write_trial_book(root):
    shutil.copytree(ROOT / "book/_static", root / "book/_static")
    for name in "_config.yml", "book/references.bib":
        shutil.copy(ROOT / name, root / name)
    (root / "_toc.yml").write_text(CONTENTS)
    (root / "book/index.md").write_text("# Trial\n\nWelcome.")
    (root / "book/bibliography.md").write_text("# Sources\n\n```{bibliography}\n```")
    Image.new("L", (40, 40), 128).save(root / "book/square.png")
    for name, text in ("01_one", ONE), ("02_two", TWO), ("03_three", "# Three"):
        write_notebook(root / "book" / f"{name}.ipynb", text)
    return root
