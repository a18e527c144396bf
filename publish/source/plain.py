"""Rewrites MyST as the ordinary Markdown that every notebook viewer shows."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from textwrap import indent

from .citations import citation
from .duration import duration_of
from .labels import NUMBERED, Label, Labels
from .myst import Block, all_tokens, blocks, is_directive
from .pages import Page

BOXES = {"admonition", "important", "note", "tip", "warning"}
MYST_ONLY = ("myst_", "math_block_label", "dl_", "footnote_", "image")
WORD_JOINER = "\N{WORD JOINER}"  # unseen, and no line breaks at it
ALLOWED = "CONTRIBUTING.md lists what a notebook may hold."


@dataclass(frozen=True)
class Plain:
    """A converter. It raises `ValueError` on whatever it does not know.

    A reference within `page` becomes a link, and so does one to another notebook if
    `links_out`. The rest become text.
    """

    labels: Labels
    page: Page | None = None
    links_out: bool = False
    cited: set[str] = field(default_factory=set)  # the keys that it has met

    def markdown(self, text: str) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks(text))))

    def block(self, block: Block) -> str:
        match block.kind:
            case "prose" | "heading":
                return self._prose(block.source)
            case "definitions":
                listed = re.sub(r"(?m)^(\S.*)\n: ", r"- **\1** ", block.source)
                return self._prose(listed)
            case "equation":
                number = block.label and self._label(block.label).number
                tag = rf" \tag{{{number}}}" if number else ""
                return f"$${one_line(block.body)}{tag}$$"
            case "exercise":
                return f"### {self._heading(block)}\n\n{self.markdown(block.body)}"
            case "figure":
                return self._figure(block)
            case "only":
                return self.markdown(block.body) if block.title == "html" else ""
            case "prf:proof":
                return self._box("Proof", block)
            case kind if kind in NUMBERED:
                return self._box(self._heading(block), block)
            case kind if kind in BOXES:
                return self._box(self._prose(block.title) or kind.title(), block)
        raise ValueError(f"The directive {{{block.kind}}} has no plain form. {ALLOWED}")

    def caption(self, figure: dict[str, str]) -> str:
        name = self._label(figure.get("name", "")).name
        return f"**{name}.** {self.markdown(figure['caption'])}"

    def _figure(self, block: Block) -> str:
        path = self._label(block.label).page.folder / block.title
        if path.suffix != ".png" or not path.is_file() or "alt" not in block.options:
            raise ValueError(f"The figure {block.title} needs a PNG file and an :alt:.")
        image = picture(b64encode(path.read_bytes()).decode(), block.options["alt"])
        caption = self.caption({"name": block.label, "caption": block.body})
        return f"{image}\n\n{caption}"

    def _heading(self, block: Block) -> str:
        name = self._label(block.label).name
        return f"{name}: {self._prose(block.title)}" if block.title else name

    def _box(self, heading: str, block: Block) -> str:
        if "dropdown" in block.options.get("class", ""):
            return folded(heading, self.markdown(block.body))
        text = f"**{heading}**\n\n{self.markdown(block.body)}"
        return indent(text, "> ", predicate=lambda line: True)

    def _prose(self, text: str) -> str:
        for token in list(all_tokens(text)):
            if token.type == "myst_role":
                role = token.meta["name"]
                plain = self._role(role, one_line(token.content))
                text = _replace(text, f"{{{role}}}`{token.content}`", plain)
            elif token.type == "math_inline":
                # In a box, Jupyter would take the next line's ">" for mathematics.
                formula = f"${token.content}$"
                text = _replace(text, formula, one_line(formula))
            elif token.type == "link_open" and "://" not in str(token.attrs["href"]):
                raise ValueError(f"Link to {token.attrs['href']} by a label, with ref.")
        for token in all_tokens(text):
            if is_directive(token) or token.type.startswith(MYST_ONLY):
                raise ValueError(f"{token.type} has no plain form: {text}\n{ALLOWED}")
        return _part_formulas_from_words(text)

    def _role(self, role: str, content: str) -> str:
        worded = re.fullmatch(r"(.*?) ?<([^<>]+)>", content)
        words, target = worded.groups() if worded else ("", content)
        match role:
            case "duration" if self.page:
                return duration_of(self.page)
            case "term":
                return words or target
            case "cite" | "cite:p" | "cite:t":
                keys = [key.strip() for key in target.split(",")]
                self.cited.update(keys)
                return citation(keys, is_textual=role == "cite:t")
            case "eq":
                return self._reference("(%s)", self._label(target), True)
            case "numref" | "prf:ref" | "ref":
                return self._reference(words, self._label(target), role != "ref")
        raise ValueError(f"The role {{{role}}} has no plain form. {ALLOWED}")

    def _reference(self, words: str, label: Label, by_number: bool) -> str:
        is_numbered = by_number or label.kind == "Exercise"
        default = label.name if is_numbered else label.title
        text = words.replace("%s", label.number) or default
        if self.page and label.page.name == self.page.name:
            return f"[{text}](#{label.anchor})"
        if self.links_out and label.page.is_runnable:
            # JupyterLab goes to the cell, and VS Code to the notebook.
            return f"[{text}]({label.page.filename}#cell-id={label.anchor})"
        if label.page.chapter or label.title in text:
            return text
        # The reader has no link to follow, and needs to know where to look.
        return f"{text} (see “{label.title}” in the book)"

    def _label(self, name: str) -> Label:
        if not name:
            raise ValueError("Give a label to each figure, exercise and statement.")
        if name not in self.labels:
            raise ValueError(f"Nothing in the book has the label {name!r}.")
        return self.labels[name]


def folded(title: str, markdown: str) -> str:
    summary = f"<summary><b>{escape(title)}</b></summary>"
    return f"<details>\n{summary}\n\n{markdown}\n\n</details>"


def picture(png_in_base64: str, alt: str) -> str:
    data = "".join(png_in_base64.split())
    return f'<img alt="{escape(one_line(alt))}" src="data:image/png;base64,{data}">'


def one_line(text: str) -> str:
    return " ".join(text.split())


def _part_formulas_from_words(text: str) -> str:
    """VS Code sets no formula that touches a letter, as in "the $j$th"."""
    for token in list(all_tokens(text)):
        if token.type == "math_inline":
            formula = f"(?:{re.escape(f'${token.content}$')})"
            text = re.sub(rf"{formula}(?=\w)", rf"\g<0>{WORD_JOINER}", text)
    return text


def _replace(text: str, old: str, new: str) -> str:
    """Replace `old` wherever its lines were broken."""
    return re.sub(r"\s+".join(map(re.escape, old.split())), lambda _: new, text)
