"""Finds small matrices that satisfy some hypotheses, and tries claims on them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product
from random import Random

from ..expressions.conditions import size_conditions
from ..expressions.facts import Fact
from ..expressions.names import parts_of, sizes_in
from ..expressions.products import factors
from ..expressions.style import LETTERS
from ..expressions.terms import Term
from ..expressions.vocabulary import LARGEST
from .distributions import chances
from .drawing import Manner, draw, draw_bare, has_traits
from .evaluate import Example
from .guessing import Guess
from .reals import Immeasurable, Undefined
from .sizes import Sizes, usual_sizes

Facts = tuple[Fact, ...]
MANNERS = [
    Manner(),
    Manner(is_shuffled=True),
    Manner(turns=1),
    Manner(turns=1, is_small=True),
    Manner(turns=0),
    Manner(turns=0, is_shuffled=True),
    Manner(is_wild=True),
    Manner(turns=0, is_wild=True),
    Manner(turns=1, is_shuffled=True, is_small=True),
    Manner(turns=1, is_shuffled=True, is_wild=True),
    Manner(aligned=1),
    Manner(aligned=1, is_shuffled=True),
    Manner(aligned=LARGEST),
    Manner(aligned=LARGEST, turns=0),
    Manner(aligned=LARGEST, is_shuffled=True),
    Manner(aligned=LARGEST, is_small=True),
]
WILD = "2111", "2322", "3333", "2243"  # the sizes at which anything may be negative


@cache
def examples_of(hypotheses: Facts, recipe: Facts = ()) -> list[Example]:
    """One example for each of several sizes, where we can find one."""
    rows = _sizes_for(hypotheses + recipe)
    found = []
    for sizes in rows:
        is_plain, is_wild = sizes["r"] == 1, sizes.seed in WILD
        found += _first_sound(guesses(hypotheses, recipe, sizes, is_plain, is_wild))
    needed = sizes_in(term for fact in hypotheses for term in fact.terms)
    if not any(_is_large(x.sizes, needed) and not _has_a_zero(x) for x in found):
        found += _close_examples(hypotheses, rows, needed)
    return found


def guesses(
    hypotheses: Facts,
    recipe: Facts,
    sizes: Sizes,
    is_plain: bool,
    is_wild: bool = False,
    seed: int = 0,
) -> Iterator[Example]:
    """Examples of these sizes. In plain ones, orthonormal columns are whole."""
    guess = _guess(hypotheses, recipe)
    for attempt, manner in enumerate(MANNERS):
        is_wild_now = manner.is_wild or (is_wild and attempt < 2)
        manner = manner._replace(is_plain=is_plain, is_wild=is_wild_now)
        with suppress(Undefined):
            example = guess.attempt(sizes, manner, 100 * seed + attempt)
            if not any(map(example.counterexample, guess.facts)):
                yield example


def further_examples(
    hypotheses: Facts, recipe: Facts, known: Sequence[Example]
) -> Iterator[Example]:
    """More, of every manner, for a claim that is neither proved nor refuted."""
    yield from _bare_examples(hypotheses, [x.sizes for x in known][:3])
    rows = sorted((x.sizes for x in known), key=lambda x: -min(x.values()))
    for seed, sizes in enumerate(rows[:3], start=1):
        for is_plain in False, True:
            found = guesses(hypotheses, recipe, sizes, is_plain, seed=seed)
            for count, example in enumerate(islice(found, 8)):
                example.seed = 10 * seed + count
                example.is_small = count % 3 == 1
                yield example


def _bare_examples(hypotheses: Facts, rows: list[Sizes]) -> Iterator[Example]:
    """Of 0, 1 and −1, which find what other examples miss, such as a lost root."""
    symbols = list(dict.fromkeys(x for y in hypotheses for x in y.variables("symbol")))
    if any(symbol.randoms for symbol in symbols):
        return
    for sizes, seed in product(rows, range(12)):
        random, example = Random(seed), Example(sizes, seed=seed)
        for symbol in symbols:
            example.values[symbol] = draw_bare(symbol, example.shape(symbol), random)
        with suppress(Undefined):
            is_fit = all(has_traits(x, example.values[x]) for x in symbols)
            if is_fit and not any(map(example.counterexample, hypotheses)):
                yield example


@cache
def _guess(hypotheses: Facts, recipe: Facts) -> Guess:
    return Guess(hypotheses + recipe, recipe or hypotheses)


def _first_sound(examples: Iterator[Example]) -> list[Example]:
    """Much is true where a vector is zero, so such an example is a last resort."""
    tried = []
    for example in islice(examples, 4):
        if not _has_a_zero(example):
            return [example]
        tried.append(example)
    return tried[:1]


def _has_a_zero(example: Example) -> bool:
    symbols = [x for x in example.values if x.op == "symbol" and not x.is_scalar]
    if any(len(set(draws)) == 1 for draws in example.chance.draws.values()):
        return True  # a random symbol that never varies
    return not all(any(example.values[symbol]) for symbol in symbols)


def _close_examples(
    hypotheses: Facts, rows: list[Sizes], needed: list[str]
) -> list[Example]:
    """A small one and a large one, of equations that fractions did not satisfy."""
    guess, found = _guess(hypotheses, ()), []
    if not guess.equations or not guess.symbols:
        return []
    small = [x for x in rows if all(x[size] > 1 for size in needed)][:1]
    large = [x for x in rows if _is_large(x, needed)]
    large.sort(key=lambda x: sum(x[size] for size in needed))
    for sizes in [*small, *large[:1]]:
        for seed in range(3):
            with suppress(Undefined, ZeroDivisionError):
                example = guess.attempt(sizes, Manner(), seed, is_exact=False)
                if not any(map(example.counterexample, hypotheses)):
                    found.append(example)
                    break
    return found


def fitting(examples: Iterable[Example], terms: Sequence[Term]) -> list[Example]:
    """The examples whose sizes give these terms a meaning."""
    limits = size_conditions(terms)
    return [x for x in examples if not any(map(x.counterexample, limits))]


def are_evidence(examples: Iterable[Example], claim: Fact) -> bool:
    return any(_is_large(x.sizes, sizes_in(claim.terms)) for x in examples)


def _is_large(sizes: Sizes, needed: list[str]) -> bool:
    """Much is true of 1 × 1 matrices, or of 2 × 2 ones, that is false of larger."""
    values = [sizes[size] for size in needed]
    return not values or (min(values) > 1 and max(values) > 2)


def counterexample(examples: Iterable[Example], claim: Fact) -> Example | None:
    limits = size_conditions(claim.terms)
    for example in examples:
        if any(map(example.counterexample, limits)):
            continue
        complete(example, claim.variables("symbol"))
        with suppress(Immeasurable):
            if case := example.counterexample(claim):
                return case
    return None


def complete(example: Example, symbols: Iterable[Term]) -> None:
    """No hypothesis mentions a symbol that is still missing, so any value will do."""
    manner = Manner(is_wild=example.is_wild, is_small=example.is_small)
    chance = example.chance
    for symbol in symbols:
        if symbol in example.values or symbol in chance.draws:
            continue
        random = Random(f"{symbol.name} {example.sizes.seed} {example.seed}")
        shape = example.shape(symbol)
        if not symbol.randoms:
            example.values[symbol] = draw(symbol, shape, random, manner)
            continue
        chance.weights = chance.weights or chances(2 + (example.sizes["n"] > 2))
        chance.draws[symbol] = [
            draw(symbol, shape, random, manner) for _ in chance.weights
        ]


def _sizes_for(facts: Facts) -> list[Sizes]:
    """The usual sizes that the facts allow and, if those are few, larger ones."""
    limits = size_conditions(term for fact in facts for term in fact.terms)
    limits += [x for x in facts if not x.variables("symbol")]
    orders = [pair for fact in facts for pair in _smaller_and_larger(fact)]

    def fits(sizes: Sizes) -> bool:
        with suppress(Undefined):
            is_ordered = all(sizes[small] <= sizes[large] for small, large in orders)
            return is_ordered and not any(map(Example(sizes).counterexample, limits))
        return False

    found = [x for x in (_ordered(row, orders) for row in usual_sizes()) if fits(x)]
    parts = parts_of(term for fact in facts for term in fact.terms)
    if any(part.op == "gradient" for part in parts):  # which is slow to solve for
        found = [x for x in found if max(x.values()) <= 3] or found
    if len(found) > 1:
        return found
    limited = sizes_in(term for fact in limits for term in fact.terms)[:4]
    rows = product(range(2, LARGEST + 1), repeat=len(limited))
    larger = (dict(zip(limited, row, strict=True)) for row in rows)
    for own in islice(filter(lambda x: fits(_padded(x, LARGEST)), larger), 2):
        choices = {2, max(own.values(), default=2)}
        found += [_padded(own, rest) for rest in sorted(choices)]
    return found


def _padded(own: dict[str, int], rest: int) -> Sizes:
    return Sizes({"n": rest, "d": rest, "k": 2, "r": rest} | own)


def _smaller_and_larger(fact: Fact) -> Iterator[tuple[str, str]]:
    """If Xᵀ X is invertible, X has no more columns than rows."""
    is_identity = fact.relation == "=" and fact.right.op == "identity"
    if is_identity or fact.relation in (">", "≠"):
        inner = [x.shape[1] for x in factors(fact.left.meaning) if not x.is_scalar]
        if not fact.left.is_scalar:
            yield from ((fact.left.shape[0], size) for size in inner if "+" not in size)
    if fact.relation == "≤" and fact.left.op == fact.right.op == "size":
        yield fact.left.name, fact.right.name


def _ordered(sizes: Sizes, orders: list[tuple[str, str]]) -> Sizes:
    """The book's four come in every order. Other letters may be swapped into one."""
    for small, large in orders * 2:
        is_usual = small in LETTERS and large in LETTERS
        if not is_usual and "+" not in small and sizes[small] > sizes[large]:
            sizes[small], sizes[large] = sizes[large], sizes[small]
    return sizes
