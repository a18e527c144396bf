"""How the checker's first words are written. Those in `words/` bring their own."""

from .style import (
    ATOM,
    OPEN,
    POWER,
    PRODUCT,
    SPELLINGS,
    SUM,
    Spelling,
    Style,
    letter_for,
    spell,
    spell_name,
    write,
)
from .terms import BINDERS, Term

RELATIONS = {  # in TeX, and on a keyboard
    "≤": (r"\le", "<="),
    "≥": (r"\ge", ">="),
    "≠": (r"\ne", "!="),
    "⟹": (r"\Longrightarrow", "=>"),
    "⟺": (r"\Longleftrightarrow", "<=>"),
}
OF_MATRICES = {"≤": r"\preceq", "≥": r"\succeq"}


def sign_of(relation: str, term: Term, style: Style) -> str:
    """The sign that stands before this term."""
    tex, typed = RELATIONS.get(relation, (relation, relation))
    if not term.is_scalar:
        tex = OF_MATRICES.get(relation, tex)
    return style.pick(tex, relation, typed)


def name_of(term: Term, letters: tuple[str, ...]) -> str:
    """The name under which a term is printed, if it has one."""
    if term.op == "identity" and "+" in term.shape[1]:
        return "I"
    if term.op in ("first", "identity"):
        return f"{term.name or 'I'}_{letter_for(term.shape[1], letters)}"
    if term.op == "size":
        return letter_for(term.name, letters)
    return term.name if term.op in ("symbol", "let", "index", "part") else ""


def pieces(term: Term, style: Style, later: tuple[Term, ...] = ()) -> list[str]:
    """The term, cut before each +, - and =, where a long line may break."""
    if term.op == "statement":
        left, right = (pieces(side, style) for side in term.args)
        sign = sign_of(term.name, term.args[1], style)
        return [*left, f"{sign} {right[0]}", *right[1:]]
    before, sign = [], ""
    if term.op in ("+", "-"):
        before = pieces(term.args[0], style, (term.args[1], *later))
        sign, term = f"{term.op} ", term.args[1]
    elif term.op == "neg":
        sign, term = "- ", term.args[0]
    needed = OPEN if _ends_clearly(term, later, style) else PRODUCT
    return [*before, sign + write(term, style, needed)]


def _ends_clearly(term: Term, later: tuple[Term, ...], style: Style) -> bool:
    """Σx - y could mean Σ(x - y), so a Σ is closed off unless only others follow."""
    summed = {x for x in term.parts if x.op == "index"} - term.variables
    for other in later:
        if spell(other, style)[1] != OPEN or other.variables & summed:
            return False
    return True


def raised(base: str, exponent: str, style: Style) -> str:
    is_simple = exponent.lstrip("-").isdigit()
    typed = f"{base}^{exponent}" if is_simple else f"{base}^({exponent})"
    return style.pick(f"{base}^{{{exponent}}}", f"{base}^({exponent})", typed)


def lowered(base: str, subscript: str, style: Style) -> str:
    typed = f"{base}_{subscript}" if len(subscript) == 1 else f"{base}_({subscript})"
    return style.pick(f"{base}_{{{subscript}}}", f"{base}[{subscript}]", typed)


def applied(name: str, arguments: tuple[Term, ...], style: Style) -> Spelling:
    """Such as tr(A) or Cov(x, y)."""
    inside = ", ".join(write(argument, style) for argument in arguments)
    operator = style.pick(rf"\operatorname{{{name}}}", name)
    return operator + style.fence(inside), POWER


def running(signs: tuple[str, str, str], term: Term, style: Style) -> Spelling:
    """A sum or a product, with its sign in each style."""
    body, over = term.args
    (index,) = over.variables
    letter, cut = spell_name(index.name, style), style.size(over.name)
    start = f"{cut}+1" if over.op == "dropped" else "1"
    stop = cut if over.op == "kept" else style.size(index.shape[0])
    tex = f"{signs[0]}_{{{letter}={start}}}^{{{stop}}}"
    plain = f"{signs[1]}[{letter}={start}..{stop}]"
    below = letter if over.op == "index" else write(over, style).replace(" ", "")
    if over.op == "index" and index not in body.variables:
        below = f"{letter}=1..{stop}"  # since nothing else says how far it runs
    typed = lowered(signs[2], below, style)
    return f"{style.pick(tex, plain, typed)} {write(body, style, OPEN)}", OPEN


@SPELLINGS.of("symbol", "index", "let", "first", "identity")
def _name(term: Term, style: Style) -> Spelling:
    return spell_name(name_of(term, style.letters), style), ATOM


@SPELLINGS.of("size")
def _size(term: Term, style: Style) -> Spelling:
    return style.size(term.name), SUM if "+" in term.name else ATOM


@SPELLINGS.of("number")
def _number(term: Term, style: Style) -> Spelling:
    if "/" not in term.name:
        return term.name, ATOM
    top, bottom = term.name.split("/")
    return _over(top, bottom, style), PRODUCT


@SPELLINGS.of("position")
def _position(term: Term, style: Style) -> Spelling:
    return write(term.args[0], style), ATOM


@SPELLINGS.of("zero")
def _zero(term: Term, style: Style) -> Spelling:
    return "0", ATOM


@SPELLINGS.of("ones")
def _ones(term: Term, style: Style) -> Spelling:
    return style.pick(r"\mathbf{1}", "𝟏", "ones"), ATOM


@SPELLINGS.of("selector")
def _selector(term: Term, style: Style) -> Spelling:
    return spell_name(f"E_{term.shape[1]}", style), ATOM


@SPELLINGS.of("kept", "dropped")
def _range(term: Term, style: Style) -> Spelling:
    index = term.args[0]
    sign = sign_of("≤", Term("number", name="1"), style) if term.op == "kept" else ">"
    return f"{write(index, style)} {sign} {style.size(term.name)}", ATOM


@SPELLINGS.of("part")
def _part(term: Term, style: Style) -> Spelling:
    place = write(term.args[-1], style)
    return lowered(spell_name(term.name, style), place, style), ATOM


@SPELLINGS.of("bracket")
def _bracket(term: Term, style: Style) -> Spelling:
    return style.fence(write(term.args[0], style)), ATOM


@SPELLINGS.of("+", "-", "neg", "statement")
def _in_pieces(term: Term, style: Style) -> Spelling:
    return " ".join(pieces(term, style)), SUM


@SPELLINGS.of("*", "@")
def _product(term: Term, style: Style) -> Spelling:
    a, b = term.args
    scales = term.op == "*" and _is_plain_number(a)
    # An inner product that scales something keeps its brackets: (uᵀx)u.
    is_inner_product = term.op == "*" and a.is_scalar and not scales
    left = write(a, style, POWER if is_inner_product else PRODUCT)
    may_end_open = scales or b.op in (*BINDERS, "gradient", "partial")
    ends_open = may_end_open and spell(b, style)[1] == OPEN
    right = write(b, style, OPEN if scales or ends_open else POWER)
    between = " "
    if right.startswith((*"0123456789", r"\frac")):
        between = style.pick(r" \cdot ", " · ", " * ")
    elif scales and a.op != "number":
        between = style.pick(r"\, ", " ")
    return left + between + right, OPEN if ends_open else PRODUCT


@SPELLINGS.of("/")
def _quotient(term: Term, style: Style) -> Spelling:
    """A matrix, or a sum over a fixed number, has its fraction in front."""
    top, bottom = term.args
    is_short = bottom.variables or spell(top, style)[1] != OPEN
    is_a_reciprocal = (top.op, top.name) == ("number", "1")
    if not (is_a_reciprocal or (_is_plain_number(term) and is_short)):
        return _product(Term("*", (1 / bottom, top), term.shape), style)
    needed, strength = (SUM, PRODUCT) if style.is_tex else (POWER, ATOM)
    above, below = write(top, style, needed), write(bottom, style, needed)
    return _over(above, below, style), strength


@SPELLINGS.of("T")
def _transpose(term: Term, style: Style) -> Spelling:
    return write(term.args[0], style, ATOM) + style.pick(r"^{\top}", "ᵀ", "'"), POWER


@SPELLINGS.of("**", "inverse")
def _power(term: Term, style: Style) -> Spelling:
    (base,) = term.args
    if term.name == "2":
        return write(base, style, ATOM) + _squared(style), POWER
    if term.name == "1/2" and base.op == "norm2":
        return _length(base.args[0], style), ATOM
    if term.name == "1/2" and base.is_scalar:
        under = write(base, style)
        return style.pick(rf"\sqrt{{{under}}}", f"√({under})", f"sqrt({under})"), POWER
    return raised(write(base, style, ATOM), term.name or "-1", style), POWER


@SPELLINGS.of("trace")
def _trace(term: Term, style: Style) -> Spelling:
    return applied("tr", term.args, style)


@SPELLINGS.of("norm2")
def _squared_length(term: Term, style: Style) -> Spelling:
    return _length(term.args[0], style) + _squared(style), POWER


@SPELLINGS.of("sum")
def _sum(term: Term, style: Style) -> Spelling:
    return running((r"\sum", "Σ", "sum"), term, style)


def _over(top: str, bottom: str, style: Style) -> str:
    return style.pick(rf"\frac{{{top}}}{{{bottom}}}", f"({top}/{bottom})")


def _squared(style: Style) -> str:
    return style.pick("^{2}", "²", "^2")


def _length(inside: Term, style: Style) -> str:
    left, right = style.pick(r"\lVert ", "‖", "|"), style.pick(r"\rVert", "‖", "|")
    bars = style.fence(write(inside, style), left, right)
    if "1" in inside.shape:
        return bars
    # Between single bars, a square matrix could be taken for its determinant.
    return bars + style.pick("_{F}", "", "_F" if inside.is_square else "")


def _is_plain_number(term: Term) -> bool:
    """Is this a number that is not written as a product of vectors or matrices?"""
    is_over_a_constant = term.op == "/" and not term.args[1].variables
    if term.op == "*" or is_over_a_constant:
        return all(_is_plain_number(arg) for arg in term.args)
    return term.is_scalar and term.op != "@"
