"""Reads MyST Markdown: its blocks, and the formulas and references in them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

PARSER = (
    MarkdownIt()
    .enable("table")
    .use(colon_fence_plugin)
    .use(deflist_plugin)
    .use(dollarmath_plugin, double_inline=True)
    .use(footnote_plugin, move_to_end=False)
    .use(myst_block_plugin)
    .use(myst_role_plugin)
)

NOT_MYST = "{code", "{eval-rst}", "{literalinclude}", "{math}"


class Block(NamedTuple):
    """A directive, or else a "heading", "equation" or piece of "prose"."""

    kind: str  # for a directive, its name
    source: str
    title: str = ""
    body: str = ""
    label: str = ""
    level: int = 0  # of a heading
    options: Mapping[str, str] = {}
    targets: tuple[str, ...] = ()  # the "(label)=" lines above it


@cache
def blocks(text: str) -> tuple[Block, ...]:
    return tuple(_read_blocks(text))


def _read_blocks(text: str) -> Iterator[Block]:
    lines = text.split("\n")
    tokens = [token for token in PARSER.parse(text) if token.level == 0]
    spans = [(token, token.map[0]) for token in tokens if token.map]
    ends = [start for _, start in spans[1:]] + [len(lines)]
    targets: tuple[str, ...] = ()
    for (token, start), end in zip(spans, ends, strict=False):
        if token.type == "myst_target":
            targets += (token.content,)
            continue
        block = _block(token, "\n".join(lines[start:end]).rstrip())
        yield block._replace(targets=targets)
        targets = ()
    if targets:
        raise ValueError(f"Put ({targets[0]})= in the cell of the heading it labels.")


def nested(block: Block) -> Iterator[Block]:
    """A block, and all the blocks inside it."""
    yield block
    if block.kind != "equation":
        for inner in blocks(block.body):
            yield from nested(inner)


@cache
def all_tokens(text: str) -> tuple[Token, ...]:
    tokens = PARSER.parse(text)
    return tuple(x for token in tokens for x in (token, *(token.children or [])))


def tokens_within(text: str) -> Iterator[Token]:
    """Those inside directives too, but not those of code."""
    for token in all_tokens(text):
        yield token
        if is_directive(token) and not token.info.strip().startswith(NOT_MYST):
            _, _, title = token.info.strip().partition(" ")
            _, body = _split_options(token.content)
            # The definitions of a glossary are indented, and are no code for that.
            unindented = re.sub(r"(?m)^ +", "", body)
            is_glossary = token.info.strip() == "{glossary}"
            yield from tokens_within(
                f"{title}\n\n{unindented if is_glossary else body}"
            )


def formulas(text: str) -> Iterator[str]:
    for token in tokens_within(text):
        is_directive_of_maths = token.info.strip().startswith("{math}")
        is_role_of_maths = token.meta.get("name") == "math"
        if token.type.startswith("math") or is_directive_of_maths or is_role_of_maths:
            yield token.content


def roles(text: str, *names: str) -> Iterator[str]:
    """What stands between the backticks of each of these roles."""
    for token in tokens_within(text):
        if token.type == "myst_role" and token.meta["name"] in names:
            yield token.content


def cited_keys(text: str) -> list[str]:
    lists = roles(text, "cite", "cite:p", "cite:t")
    return [key.strip() for keys in lists for key in keys.split(",")]


def code_spans(text: str) -> list[str]:
    return [x.content for x in tokens_within(text) if x.type == "code_inline"]


def word_count(text: str) -> int:
    """A formula, a reference or a piece of code counts as one word."""
    count = 0
    for token in tokens_within(text):
        if token.type == "text":
            count += len(re.findall(r"\w\S*", token.content))
        elif token.type.startswith(("math", "myst_role", "code_inline")):
            count += 1
    return count


def is_directive(token: Token) -> bool:
    is_fenced_directive = token.type == "fence" and token.info.startswith("{")
    return is_fenced_directive or token.type == "colon_fence"


def _block(token: Token, source: str) -> Block:
    if is_directive(token):
        name, _, title = token.info.strip().partition(" ")
        options, body = _split_options(token.content)
        label = options.get("label") or options.get("name", "")
        return Block(name.strip("{}"), source, title.strip(), body, label, 0, options)
    match token.type:
        case "dl_open":
            return Block("definitions", source)
        case "heading_open":
            title = source.split("\n")[0].lstrip("# ")
            return Block("heading", source, title, level=int(token.tag[1]))
        case "math_block" | "math_block_label":
            return Block("equation", source, body=token.content, label=token.info)
    return Block("prose", source)


def _split_options(content: str) -> tuple[dict[str, str], str]:
    options = {}
    while option := re.match(r":([\w-]+):(.*)\n?", content):
        options[option[1]] = option[2].strip()
        content = content[option.end() :]
    return options, content.strip()
