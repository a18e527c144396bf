"""Code that a page offers for copying runs as pasted, with nothing before it."""

import re

import pytest

from tests.paths import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("book/*.md")]
FENCE = r"(?ms)^( *)```python\n(.*?)^ *```"
INCLUDED = r"\{literalinclude\} (\S+)\n:language: python\n:start-at: (.*)"


def snippets():
    for page in sorted(PAGES):
        text = page.read_text("utf-8")
        for indent, code in re.findall(FENCE, text):
            yield pytest.param(re.sub(f"(?m)^{indent}", "", code), id=page.name)
        for name, start in re.findall(INCLUDED, text):
            source = (page.parent / name).read_text("utf-8")
            yield pytest.param(source[source.index(start) :], id=name)


@pytest.mark.parametrize("code", list(snippets()))
def test_it_runs_alone(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {"__name__": "__main__"})
