"""The book's rules for its pages, checked on the stored files without running them."""

import re

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from sphinx_external_toc.parsing import parse_toc_yaml

from publish.source.myst import blocks, formulas, nested
from tests.paths import ROOT

PAGES = sorted(
    path
    for path in (ROOT / "book").rglob("*")
    if path.suffix in (".ipynb", ".md")
    and not any(part[0] in "._" for part in path.relative_to(ROOT).parts)
)
NOTEBOOKS = [path for path in PAGES if path.suffix == ".ipynb"]
MARKDOWN_PAGES = [path for path in PAGES if path.suffix == ".md"]

MACHINE_PATH = re.compile(
    r"(?<![\w.:/<-])/(home|Users|root|tmp|work|var|usr|opt|mnt|private)/"
    r"|\b[A-Z]:\\+(Users|Windows)\b|site-packages| at 0x[0-9a-f]{6}"
)

CHAIN_ENVIRONMENT = re.compile(r"\\begin\{(align|flalign|eqnarray|split|multline)")
TEX_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.")
OPENERS = {"{", "(", "[", r"\{", r"\begin"}
CLOSERS = {"}", ")", "]", r"\}", r"\end"}
SEPARATORS = {",", ";", r"\quad", r"\qquad", r"\text"}
SEPARATORS |= {r"\iff", r"\implies", r"\Rightarrow", r"\Leftrightarrow"}


def is_chain(tex):
    """Is this a = b = c, rather than one equation or a list of them?"""
    depth = equals_signs = 0
    for token in TEX_TOKEN.findall(tex):
        depth += (token in OPENERS) - (token in CLOSERS)
        if depth == 0 and token in SEPARATORS:
            equals_signs = 0
        elif depth == 0 and token == "=":
            equals_signs += 1
            if equals_signs == 2:
                return True
    return bool(CHAIN_ENVIRONMENT.search(tex))


def markdown_faults(markdown):
    for tex in filter(is_chain, formulas(markdown)):
        yield f"chain of equations (make it a derivation cell): {tex.strip()}"


def text_of(output):
    data = output.get("data", {})
    texts = [text for kind, text in data.items() if kind.startswith("text/")]
    return "\n".join([output.get("text", ""), *texts])


def plain_text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def output_faults(cell):
    for output in cell.outputs:
        if output.output_type == "error" or output.get("name") == "stderr":
            yield "stored error or warning"
        if path := MACHINE_PATH.search(text_of(output)):
            yield f"machine path or address in an output: {path[0]}"


def plot_faults(cell):
    kinds = [kind for output in cell.outputs for kind in output.get("data", {})]
    if any(kind.startswith("image/") for kind in kinds):
        options = cell.metadata.get("mystnb", {})
        if not options.get("image", {}).get("alt", "").strip():
            yield "plot without alt text (metadata mystnb.image.alt)"
        if not options.get("figure", {}).get("caption", "").strip():
            yield "plot without a caption (metadata mystnb.figure.caption)"
        if len(cell.outputs) > 1:
            yield "plot beside other outputs, each of which would get its caption"


def code_faults(cell):
    tags = cell.metadata.get("tags", [])
    if cell.execution_count is None:
        yield "not executed"
    as_python = TransformerManager().transform_cell(cell.source)
    if "get_ipython()" in as_python:
        yield "IPython magic"
    if cell.source.rstrip().endswith(";"):
        yield "final semicolon, which nbval does not honour (use plt.show())"
    if "derivation" in tags and "hide-input" not in tags:
        yield "derivation not folded (tag it hide-input)"
    if "derivation" in tags and not cell.outputs:
        yield "derivation without output"
    if "check" in tags:
        verdicts = [plain_text_of(output) for output in cell.outputs]
        if not verdicts or not all(text.startswith("Correct") for text in verdicts):
            yield 'check whose output does not start with "Correct"'


def exercise_faults(texts, name):
    found = [y for text in texts for x in blocks(text) for y in nested(x)]
    exercises = [block for block in found if block.kind == "exercise"]
    solutions = {x.title: x for x in found if x.kind in ("solution", "solution-start")}
    if re.match(r"\d\d_", name) and not 4 <= len(exercises) <= 12:
        yield f"{len(exercises)} exercises, where a chapter has 4 to 12"
    for exercise in exercises:
        if not exercise.label:
            yield "exercise without a label"
        elif exercise.label not in solutions:
            yield f"exercise without a solution: {exercise.label}"
        elif "dropdown" not in solutions[exercise.label].options.get("class", ""):
            yield f"solution not folded (:class: dropdown): {exercise.label}"


def cell_faults(cell):
    if cell.cell_type == "markdown":
        yield from markdown_faults(cell.source)
    if cell.cell_type == "code":
        yield from code_faults(cell)
        yield from output_faults(cell)
        yield from plot_faults(cell)
        figure = cell.metadata.get("mystnb", {}).get("figure", {})
        yield from markdown_faults(figure.get("caption", ""))


def notebook_faults(notebook, name):
    # On a notebook without outputs nbval compares nothing, and passes.
    if not any(cell.get("outputs") for cell in notebook.cells):
        yield "no stored outputs"
    for index, cell in enumerate(notebook.cells):
        for fault in cell_faults(cell):
            yield f"cell {index} ({cell.source[:30]!r}): {fault}"
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    yield from exercise_faults(prose, name)


def test_contents_list_every_page():
    pages = {path.relative_to(ROOT).with_suffix("").as_posix() for path in PAGES}
    assert set(parse_toc_yaml(ROOT / "_toc.yml")) == pages


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_keeps_the_rules(path):
    assert list(notebook_faults(nbformat.read(path, as_version=4), path.name)) == []


@pytest.mark.parametrize("path", MARKDOWN_PAGES, ids=lambda path: path.stem)
def test_markdown_page_keeps_the_rules(path):
    markdown = path.read_text(encoding="utf-8")
    assert [*markdown_faults(markdown), *exercise_faults([markdown], path.name)] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "$a = b = c$",
        "So\n$$\nf(a, b) = g(a, b)\n= c\n$$\nholds.",
        r"$a = b \le c = d$",
        r"$a = b\,c = d$",
        r"$$\begin{aligned} a &= b \end{aligned}$$",
        ":::{note}\n$$a = b = c$$\n:::",
        "```{note}\n$a = b = c$\n```",
        "```{math}\na = b = c\n```",
        ":::{glossary}\nterm\n    Here\n\n    $a = b = c$\n:::",
    ],
)
def test_chains_are_found(markdown):
    assert list(markdown_faults(markdown))


@pytest.mark.parametrize(
    "markdown",
    [
        r"$\lambda_1 \ge \dots \ge \lambda_d \ge 0$ and $0 \le w \le 1$",
        r"$s = \sum_{i=1}^n \sum_{j=1}^d x_{ij}$",
        r"$a = 1, b = 2 \quad c = 3 \text{ and } d = 4$",
        r"$a = \begin{cases} 1 & i = j \\ 0 & i = 0 \end{cases}$",
        "$a = b$ and $b = c$",
        "`$a = b = c$`",
    ],
)
def test_other_formulas_are_left_alone(markdown):
    assert list(markdown_faults(markdown)) == []


def ran(*outputs, source="x", **metadata):
    return new_code_cell(
        source, execution_count=1, outputs=list(outputs), metadata=metadata
    )


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


PLOT = new_output("display_data", {"image/png": ""})
SET = ":::{exercise}\n:label: one\nWhy?\n:::\n"
SPOILERS = {
    "no stored outputs": ran(),
    "not executed": new_code_cell("x"),
    "stored error": ran(new_output("error", ename="E", evalue="", traceback=[])),
    "or warning": ran(printed("careful", "stderr")),
    "machine path": ran(printed("saved /home/reader/scores.csv")),
    "without alt text": ran(PLOT),
    "without a caption": ran(PLOT, mystnb={"image": {"alt": "A cloud."}}),
    "beside other outputs": ran(PLOT, printed("1")),
    "IPython magic": ran(source="x = 1\n%time x"),
    "final semicolon": ran(source="plt.plot(x);"),
    "derivation not folded": ran(printed("1"), tags=["derivation"]),
    "derivation without output": ran(tags=["derivation", "hide-input"]),
    "does not start": ran(printed("Not yet"), tags=["check"]),
    "chain of equations": new_markdown_cell("$a = b = c$"),
    "3 exercises": new_markdown_cell(SET * 3),
    "13 exercises": new_markdown_cell(SET * 13),
    "without a label": new_markdown_cell(":::{exercise}\nWhy?\n:::"),
    "without a solution": new_markdown_cell(SET),
    "solution not folded": new_markdown_cell(SET + ":::{solution} one\nSo.\n:::"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_each_rule_can_fail(fault):
    faults = notebook_faults(new_notebook(cells=[SPOILERS[fault]]), "01_trial.ipynb")
    assert any(fault in found for found in faults)
