"""How to type a term: the checker's plain text, with the keys that a keyboard has."""

import re
import unicodedata

from pcalib.algebra.expressions.terms import Term
from pcalib.algebra.expressions.typeset import Style, write

from .operations import is_fraction
from .spelling import ACCENTS, LOWERED


def as_typed(term: Term, size_names: tuple[str, ...]) -> str:
    text, cut = write(term, Style(False, size_names)), size_names[2]
    text = text[1:-1] if is_fraction(term) else text
    for pattern, replacement in [
        (rf"Σ\[(\w)={cut}\+1\.\.\w+\]", rf"sum_(\1>{cut})"),
        (rf"Σ\[(\w)=1\.\.{cut}\]", rf"sum_(\1<={cut})"),
        (r"Σ\[(\w)=1\.\.\w+\]", r"sum_\1"),
        ("∇", "grad"),
        ("∂/∂", "d/d"),
        (r"\[(\w)\]", r"_\1"),
        (r"\[(.*?)\]", r"_(\1)"),
        (r"\^\((-?\d+)\)", r"^\1"),
    ]:
        text = re.sub(pattern, replacement, text)
    text = re.sub(LOWERED, lambda x: "_" + unicodedata.normalize("NFKD", x[0]), text)
    keys = {"ᵀ": "'", "²": "^2", "‖": "|", "√": "sqrt", "·": "*", **ACCENTS}
    return text.translate({ord(sign): key for sign, key in keys.items()})
