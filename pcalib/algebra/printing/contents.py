"""What a setting, a derivation or an exercise says, in whatever format."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..derivations.derivation import Derivation, Question
from ..derivations.given import Setting
from ..derivations.hypotheses import Hypotheses
from ..derivations.small_print import SmallPrint
from ..derivations.step import Citation, Step, fact_in
from ..exercises import Exercise
from ..expressions.facts import ARROWS, Fact, Law, fact_of
from ..expressions.style import Style, write
from ..expressions.terms import Term, size_named, zero
from ..expressions.typeset import sign_of
from ..expressions.vocabulary import Parts
from .phrases import Heading, Maths, Phrase, formula, listed, words

Showable = Hypotheses | Derivation | Exercise | Question
Notes = dict[str, list[str]]  # the words under each heading
Line = tuple[list[str], list[str]]  # a formula, and its reason


class Layout(NamedTuple):
    kind: str  # "framed", "one-line" or "setting"
    notes: Notes
    folded: Notes  # the whole small print, if the notes leave any of it to a setting
    lines: Sequence[Line] = ()
    closing: Sequence[str] = ()
    label: str = ""


def boxes(shown: Showable) -> list[Showable]:
    """Typed notes may hold several chains, and each is set in a box of its own."""
    if isinstance(shown, Derivation):
        return [*shown.lemmas, shown]
    if isinstance(shown, Question):
        above = shown.solution.lemmas
        is_marked = any(chain.hidden for chain in above)
        chains = [*above, shown.solution]
        last = len(above)
        return [
            Question(chain) if chain.hidden or (at == last and not is_marked) else chain
            for at, chain in enumerate(chains)
        ]
    return [shown]


def layout(shown: Showable, is_tex: bool, in_full: bool) -> Layout:
    if isinstance(shown, Question):
        return _of_a_question(shown.solution, is_tex, in_full)
    given = shown if isinstance(shown, Hypotheses) else shown.given
    style = Style(is_tex, given.letters)
    whole = notes_of(shown.small_print, style)
    if isinstance(shown, Exercise):
        return Layout("framed", whole | _task(shown, style), {})
    if in_full or not given.settings:
        notes, folded = whole, {}
    else:
        new = notes_of(_unsaid(shown, given), style)
        if isinstance(shown, Setting):
            title = "Also" if len(given.settings) > 1 else "Setting"
            return Layout("setting", _run_in({title: new.pop("For", [])} | new), {})
        notes, folded = _run_in(new), whole if new != whole else {}
    if isinstance(shown, Hypotheses):
        return Layout("framed", notes, {})
    return _of_a_chain(shown, style)._replace(notes=notes, folded=folded)


def _unsaid(shown: Hypotheses | Derivation, given: Hypotheses) -> SmallPrint:
    small_print = shown.small_print
    for setting in given.settings:
        if setting is not shown:
            small_print = small_print.beyond(setting.small_print)
    return small_print


def _task(exercise: Exercise, style: Style) -> Notes:
    notes = {"Show": words(_statement(exercise.claim), style)}
    if exercise.stops:
        stops = listed([(stop,) for stop in exercise.stops], ", then")
        notes["Via"] = words(stops, style)
    return notes


def _of_a_chain(chain: Derivation, style: Style) -> Layout:
    reasons = [(*_for_every(step.claim.right), *_reason(step)) for step in chain.steps]
    closing: Phrase = ()
    if chain.is_on_one_line:
        closing = listed([reason for reason in reasons if reason], "; then")
        closing += (f"({chain.name})",) if chain.name else ()
        reasons = [() for _ in reasons]
    elif len(chain.steps) > 1 or (chain.steps and (chain.name or chain.premise)):
        closing = ("So", *_statement(chain.conclusion), ".")
    opening = words(_for_every(chain.first)[:-1], style)
    lines = [(formula("", chain.first, style), opening)]
    for step, reason in zip(chain.steps, reasons, strict=True):
        line = formula(step.claim.relation, step.claim.right, style)
        lines.append(
            (line, words(reason[:-1] if reason[-1:] == (";",) else reason, style))
        )
    kind = "one-line" if chain.is_on_one_line else "framed"
    label = chain.label if chain.steps else ""
    return Layout(kind, {}, {}, lines, words(closing, style), label)


def _for_every(line: Term) -> Phrase:
    """A statement holds for every index by itself, and not as a part of an arrow."""
    if line.op != "statement" or not line.indices:
        return ()
    return (*_statement(fact_of(line))[1:], ";")


def _of_a_question(chain: Derivation, is_tex: bool, in_full: bool) -> Layout:
    page = layout(replace(chain, is_on_one_line=False), is_tex, in_full)
    style = Style(is_tex, chain.given.letters)
    blank = Maths(style.pick(r"\underline{\hspace{10em}}", "________"))
    lines = list(page.lines)
    for at in chain.hidden or range(len(chain.steps) - 1):
        claim = chain.steps[at].claim
        sign = Maths(
            style.pick("{} ", "") + sign_of(claim.relation, claim.right, style)
        )
        lines[at + 1] = [sign, blank], []
    hides_the_last = len(chain.steps) - 1 in chain.hidden
    closing = () if hides_the_last else page.closing
    return page._replace(lines=lines, closing=closing, label="fill in the blanks")


def _run_in(notes: Notes) -> Notes:
    """All under the first heading, as one paragraph."""
    said: list[str] = []
    for title, rest in notes.items():
        if title != next(iter(notes)):
            said += [";", Heading(title.lower())] if said else [Heading(title.lower())]
        said += rest
    return {title: said for title in list(notes)[:1]}


def _statement(fact: Fact, with_name: bool = True) -> Phrase:
    """A fact, with the indices that it holds for and where it comes from."""
    phrase = _quantified(fact)
    marks = ["quoted theorem" * fact.quoted, "argued in words" * fact.argued]
    source = ": ".join(filter(None, [*marks, fact.name]))
    return (*phrase, f"({source})") if source and with_name else phrase


def _quantified(fact: Fact) -> Phrase:
    if fact.relation in ARROWS:
        before, after = (_quantified(fact_of(line)) for line in fact.terms)
        if fact.relation == "⟺":
            return (*before, "exactly when", *after)
        return ("if", *before, ", then", *after)
    phrase: Phrase = (fact,)
    for index in fact.variables("index"):
        limited = fact.where is not None and index in fact.where.variables
        phrase += ("for every", fact.where if fact.where and limited else index)
    return phrase


def _reason(step: Step) -> Phrase:
    reasons: list[Phrase] = [step.why] if step.why else []
    said = " ".join(word for word in step.why if isinstance(word, str))
    names = [name for name in map(_cited_as, step.by) if name]
    reasons += [("by", name) for name in names if f"by {name}" != said]
    facts = [fact_in(cited) for cited in step.by if not _cited_as(cited)]
    if facts:
        stated = [_statement(fact, with_name=False) for fact in facts]
        reasons.append(("since", *listed(stated, "and")))
    # A gap that is one side, or just their difference, would only repeat the step.
    is_plain = step.gap is None or step.gap in (*step.claim.terms, step.claim.slack)
    if step.gap and not is_plain and step.gap not in [x.slack for x in step.laws]:
        reasons.append(("the gap is", Fact(step.gap, "≥", zero(step.gap.shape))))
    if not step.is_proved:
        reasons.append(("checked on examples",))
    return listed(reasons)


def _cited_as(cited: Citation) -> str:
    """A hypothesis is cited by its formula, even if it has a name."""
    is_hypothesis = isinstance(cited, Fact) and not isinstance(cited, Law)
    return "" if is_hypothesis else cited.name


def notes_of(said: SmallPrint, style: Style) -> Notes:
    alike: dict[object, list[Term]] = {}
    for symbol in sorted(said.symbols, key=lambda x: (x.shape.count("1"), x.name)):
        alike.setdefault((symbol.shape, symbol.traits), []).append(symbol)
    notes: dict[str, list[Phrase]] = {
        "For": [_kind(x, style) for x in alike.values()] + [(x,) for x in said.sizes],
        "Where": [_meaning(x, style) for x in said.definitions],
        "Given": [_statement(fact) for fact in said.hypotheses],
        "Using": [_statement(fact) for fact in said.results],
        "Holding": [
            (*listed([(y,) for y in others], ","), "fixed as", x, "moves")
            for x, *others in said.held_fixed
        ],
    }
    return {
        title: words(listed(items), style) for title, items in notes.items() if items
    }


def _kind(alike: Sequence[Term], style: Style) -> Phrase:
    names = ", ".join(write(symbol, style) for symbol in alike)
    sizes = [style.size(size) for size in alike[0].shape if size != "1"]
    space = r"\mathbb{R}" + ("^{" + r" \times ".join(sizes) + "}" if sizes else "")
    tex, plain = rf"{names} \in {space}", f"{names} ({' × '.join(sizes) or 'real'})"
    traits = list(alike[0].traits)
    if traits == ["positive", "symmetric"]:
        traits = ["positive definite"]
    return Maths(style.pick(tex, plain)), " and ".join(traits)


def _meaning(x: Term | Parts, style: Style) -> Phrase:
    if isinstance(x, Parts):
        size = size_named(x[1].args[2].shape[0])
        ends = [y.T if x.kind == "rows" else y for y in (x[1], x[size])]
        dots = r", \dots, " if style.is_tex else ", ..., "
        members = Maths(dots.join(write(y, style) for y in ends))
        return x.whole, "has", x.kind.removesuffix(" entries"), members
    if x.op == "first":
        return x, "is the first", size_named(x.shape[1]), f"{x.traits[0]} of", x.args[1]
    if x.op == "ones":
        return x, "is a column of", Maths(style.size(x.shape[0])), "ones"
    return (Fact(x, "=", x.args[0]),)
