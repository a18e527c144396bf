"""The book's pages leave no hypothesis out of the reader's reach."""

import ast
import json
from functools import cache
from itertools import takewhile

import pytest

from pcalib.algebra import Derivation, Given, IllFormed, Setting, let
from pcalib.algebra.derivations import derivation
from pcalib.algebra.expressions.names import check_names
from pcalib.algebra.settings import U, orthonormal_U, unit_u
from tests.paths import ROOT

NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))


def cells_of(path):
    """Those before the exercises, and the rest."""
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    text = list(takewhile(lambda x: "{exercise" not in "".join(x["source"]), cells))
    return text, cells[len(text) :]


def tags(cell):
    return set(cell["metadata"].get("tags", []))


@cache
def displayed(path):
    """What the checker shows on a page: before the exercises, and among them."""
    names, shown = {}, ([], [])
    with pytest.MonkeyPatch.context() as patch:  # the notebook's own run does these
        patch.setattr(Given, "test", lambda *_: None)
        patch.setattr(Given, "examples_for", lambda *_: [])
        patch.setattr(derivation, "are_evidence", lambda *_: True)
        patch.setattr(derivation, "proves", lambda *_: True)
        for found, cells in zip(shown, cells_of(path), strict=True):
            for cell in (x for x in cells if x["cell_type"] == "code"):
                is_algebra = tags(cell) & {"derivation", "algebra"}
                for statement in ast.parse("".join(cell["source"])).body:
                    source = ast.unparse(statement)
                    if is_algebra and isinstance(statement, ast.Expr):
                        found.append(eval(source, names))
                    elif is_algebra or source.startswith("from pcalib.algebra"):
                        exec(source, names)
    return shown


def out_of_reach(shown):
    """Each way in which "the setting above" would mislead a reader of the print."""
    above, results = [], []
    for x in (x for x in shown if isinstance(x, Setting | Derivation)):
        given = x if isinstance(x, Setting) else x.given
        if isinstance(x, Setting):
            above = [*above, x] if len(x.settings) > 1 else [x]
        if not given.settings:
            results.append(x.conclusion)
            continue
        if any(setting not in above for setting in given.settings):
            yield f"its setting is not the one above: {x}"
        try:
            check_names([term for setting in above for term in setting.stated_terms])
        except IllFormed as refusal:
            yield f"{refusal}, in the settings above {x}"
        if isinstance(x, Derivation):
            if set(x.small_print.results) - set(results):
                yield f"it cites a result that is not shown: {x}"
            results.append(x.conclusion)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_what_a_chain_leaves_out_is_printed_above_it(path):
    text, exercises = displayed(path)
    assert list(out_of_reach(text)) == []
    # The PDF moves solutions to the back, far from any setting.
    chains = [x for x in exercises if isinstance(x, Derivation)]
    assert [x for x in chains if x.given.settings] == []


def test_each_way_of_misleading_is_found():
    first, second = Setting(orthonormal_U), Setting(unit_u)
    chain = first.start(U).equals(U)
    one, other = (Setting(first, let("P", c * U @ U.T)) for c in (1, 2))
    assert not list(out_of_reach([first, one, chain]))
    for page in (
        [chain],
        [first, second, chain],
        [first, one, other],
        [first, first.start(U).equals(U, by=chain)],
    ):
        assert list(out_of_reach(page))
