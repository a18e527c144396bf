"""Brings the many ways to write one symbol, by phone, TeX or Python, down to one."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

ONES, MEAN = "𝟏", "𝔼"
ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0303": "tilde", "\u0302": "hat"}
ACCENT, GREEK = "(bar|tilde|hat)", "[Α-Ωα-ω]"
RAISED, LOWERED = "[⁰¹²³⁴-⁹⁺⁻]+", "[₀-₉₊₋ₐ-ₜᵢ-ᵥⱼ]+"
FONT = r"\\(?:operatorname\*?|text[a-z]{0,2}|math[a-z]{2,3}|boldsymbol|bm|vec|rm|bf)"
MATRIX = r"\\begin *\{[pb]matrix\}(.*?)\\end *\{[pb]matrix\}"


def greek_name(letter: str) -> str:
    name = unicodedata.name(letter, "").rpartition(" ")[2].replace("LAMDA", "LAMBDA")
    return name.title() if letter.isupper() else name.lower()


def _blocks(matrix: re.Match[str]) -> str:
    rows = [row for row in matrix[1].split("\\\\") if row.strip()]
    return f"[{';'.join(rows).replace('&', ',')}]"


def _plain(characters: str) -> str:
    return unicodedata.normalize("NFKD", characters).replace("⁄", "/")


RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (f"(?s){MATRIX}", _blocks),
    (r"\\mathbb *(\{ *E *\}|E)", MEAN),
    ("ℓ", r"\\ell"),
    (r"…|⋯|\\[lc]?dots[bc]?", "..."),
    (r"<=>|⇔|\\iff|\\(Leftr|Longleftr)ightarrow", "⟺"),
    (r"==?>|⇒|\\implies|\\(R|Longr)ightarrow", "⟹"),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\frac *(\d) *(\d|[A-Za-z](?![A-Za-z]))", r"\\frac{\1}{\2}"),
    (r"\\frac *(\d)", r"\\frac{\1}"),
    (r"\\wide(hat|tilde)", r"\\\1"),
    (r"[’‘′`´ʼ‛ᵀ]|\.T(?![a-z])", "'"),
    (r'["“”″]', "''"),
    (r"\\(mathb[fb]|bm|boldsymbol) *(\{1\}|1)|ones(\(\w\))?|𝟙", ONES),
    (RAISED, lambda x: f"^{{{_plain(x[0])}}}"),
    (LOWERED, lambda x: f"_{{{_plain(x[0])}}}"),
    ("[¼-¾⅐-⅞]", lambda x: f"({_plain(x[0])})"),
    (rf"(?![{ONES}{MEAN}])[^\W\x00-\x7f]", lambda x: _plain(x[0])),  # µ, ȳ, 𝑥
    (r"\\(left|right|[bB]igg?[lr]?|displaystyle|limits|q?quad)(?![a-z])", " "),
    (r"\\[,;:! ]|\$|\{\}|[\s\u200b]", " "),
    (rf"{FONT} *\{{ *(\\?[A-Za-z]+) *\}}", r"\1"),
    (rf"{FONT}(?![a-z]) *", ""),
    (r"\\top|\\intercal|⊤", "T"),
    (r"\\\{", "("),
    (r"\\\}", ")"),
    (r"\\langle", "⟨"),
    (r"\\rangle", "⟩"),
    ("[−–—‐‑]", "-"),
    (r"\*\*|ˆ", "^"),
    (r"\\times|[×∗@]", "*"),
    (r"\\cdot|[⋅∙•]", "·"),
    ("÷", "/"),
    (r"\\(leq?|preceq)(?![a-z])|< ?=|=<|[⩽≦⪯≼]", "≤"),
    (r"\\(geq?|succeq)(?![a-z])|> ?=|[⩾≧⪰≽]", "≥"),
    (r"\|\|(?= *[\^_]|[^|]*(\|\||$))", "|"),  # but not in ||u|^2 y|^2
    (r"\\[lr]?[vV]ert|\\\||[‖∥∣]", "|"),
    (GREEK, lambda x: "\\" + greek_name(x[0])),
    ("∑", r"\\sum"),
    ("∏", r"\\prod"),
    (r"sum *_ *\{ *([a-z]) *, *([a-z]) *\}", r"sum_\1 sum_\2 "),
    (r"∇|\\?nabla", "grad"),
    ("∂", r"\\partial "),
    ("√", "sqrt"),
    (r"(?<=[lL])amda", "ambda"),
    ("|".join(ACCENTS), lambda x: ACCENTS[x[0]]),
    ("~", "tilde"),
    (r"\\overline", r"\\bar"),
    (rf"(?:\\|\b){ACCENT} *[{{(] *(\\?[A-Za-z]+) *[}})]", r"\2\1"),
    (rf"\\{ACCENT} *(\\[A-Za-z]+|[A-Za-z])", r"\2\1"),
    (rf"(?<=[A-Za-z])[ _-]{ACCENT}", r"\1"),
]


class Spelled(NamedTuple):
    text: str
    places: list[int]  # where each character was typed, and then where the text ends


def respell(typed: str) -> Spelled:
    spelled = Spelled(typed, list(range(len(typed) + 1)))
    for pattern, replacement in RULES:
        if not re.search(pattern, spelled.text):
            continue
        pairs = list(_replaced(spelled, pattern, replacement))
        text = "".join(character for character, _ in pairs)
        spelled = Spelled(text, [*(place for _, place in pairs), len(typed)])
    return spelled


def _replaced(
    spelled: Spelled, pattern: str, replacement: str | Callable[[re.Match[str]], str]
) -> Iterator[tuple[str, int]]:
    (text, places), done = spelled, 0
    for match in re.finditer(pattern, text):
        yield from zip(text[done : match.start()], places[done:], strict=False)
        new = replacement(match) if callable(replacement) else match.expand(replacement)
        yield from ((character, places[match.start()]) for character in new)
        done = match.end()
    yield from zip(text[done:], places[done:], strict=False)
