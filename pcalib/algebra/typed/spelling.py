"""Brings the many ways to write one symbol, by phone, TeX or Python, down to one."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

ONES = "𝟏"
ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0303": "tilde", "\u0302": "hat"}
ACCENT, GREEK = "(bar|tilde|hat)", "[Α-Ωα-ω]"
RAISED, LOWERED = "[⁰¹²³⁴-⁹⁺⁻]+", "[₀-₉₊₋ₐ-ₜᵢ-ᵥⱼ]+"


def _greek(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0], "").rpartition(" ")[2].replace("LAMDA", "LAMBDA")
    return "\\" + (name.title() if letter[0].isupper() else name.lower())


def _plain(characters: str) -> str:
    return unicodedata.normalize("NFKD", characters).replace("⁄", "/")


RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[’‘′`´ʼ‛ᵀ]|\.T(?![a-z])", "'"),
    (r'["“”″]', "''"),
    (r"\\mathbf\s*\{1\}|ones(\(\w\))?|𝟙", ONES),
    (RAISED, lambda x: f"^{{{_plain(x[0])}}}"),
    (LOWERED, lambda x: f"_{{{_plain(x[0])}}}"),
    ("[¼-¾⅐-⅞]", lambda x: f"({_plain(x[0])})"),
    (rf"(?!{ONES})[^\W\x00-\x7f]", lambda x: _plain(x[0])),  # µ, ȳ, 𝑥
    (r"\\(left|right|[bB]igg?[lr]?|displaystyle|limits|q?quad)(?![a-z])", " "),
    (r"\\[,;:! ]|\$|\{\}|[\s\u200b]", " "),
    (r"\\(?:operatorname|text|math[a-z]{2}|boldsymbol) *\{([A-Za-z]+)\}", r"\1"),
    (r"\\top|⊤", "T"),
    ("[−–—‐‑]", "-"),
    (r"\*\*|ˆ", "^"),
    (r"\\times|[×∗@]", "*"),
    (r"\\cdot|[⋅∙•]", "·"),
    ("÷", "/"),
    (r"\\leq?(?![a-z])|< ?=|=<|⩽|≦", "≤"),
    (r"\\geq?(?![a-z])|> ?=|⩾|≧", "≥"),
    (r"\|\|(?= *[\^_]|[^|]*(\|\||$))", "|"),  # but not in ||u|^2 y|^2
    (r"\\[lr]?[vV]ert|\\\||[‖∥∣]", "|"),
    (GREEK, _greek),
    ("∑", r"\\sum"),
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
        pairs = list(_replaced(spelled, pattern, replacement))
        spelled = Spelled(
            "".join(character for character, _ in pairs),
            [*(place for _, place in pairs), len(typed)],
        )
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
