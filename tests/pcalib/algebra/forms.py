"""Works out a standard form in floating point, from what its letters are said to mean.

It shares nothing with the checker's examples but the values of the symbols.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
import sympy as sp

from pcalib.algebra.examples.evaluate import Example
from pcalib.algebra.proof import expand, moments, numbers, powers, sums
from pcalib.algebra.proof.letters import flip
from pcalib.algebra.words import determinant

MEANINGS = {}  # of the names that the prover makes up


def note_new_names(monkeypatch):
    def noting(module, function, meaning):
        make = getattr(module, function)

        def noted(*arguments):
            made = make(*arguments)
            MEANINGS[getattr(made, "name", "")] = meaning(made, *arguments)
            return made

        monkeypatch.setattr(module, function, noted)

    def a_moment(letter, weight, word):
        return "mean", weight, flip(word) if letter.transposed else word

    noting(moments, "moment", a_moment)
    noting(moments, "moment_of_a_number", lambda _, weight: ("mean", weight, ()))
    noting(determinant, "_unknown", lambda _, p: ("det", p))
    noting(sums, "entry_for", lambda _, symbol, unit: ("entry", symbol, unit.name))
    expand._plain.cache_clear()


def as_array(value):
    return np.array(value.rows, dtype=float)


@dataclass(frozen=True)
class Point:
    example: Example
    symbols: dict  # by the prover's names
    places: dict  # of indices and positions, from 0
    outcome: int = 0
    place: int = 0  # that of the typical entry of a diagonal matrix

    def polynomial(self, p, shape):
        total = np.zeros(shape)
        for (word, loops), c in p.items():
            factor = self.number(sp.S(c))
            factor *= math.prod(np.trace(self.word(loop)) for loop in loops)
            total += factor * (self.word(word) if word else np.eye(shape[0]))
        return total

    def square(self, p):
        size = next(word[0].rows for word, _ in p if word)
        return self.polynomial(p, (self.example.sizes[size],) * 2)

    def word(self, word):
        product = self.letter(word[0])
        for letter in word[1:]:
            product = product @ self.letter(letter)
        return product

    def letter(self, letter):
        if letter.transposed:
            (upright,) = flip((letter,))
            return self.letter(upright).T
        sizes = self.example.sizes
        shape = sizes[letter.rows], sizes[letter.columns]
        if letter.kind in ("entry", "diagonal"):
            places = [self.places[letter.place[0]]] if letter.place else range(shape[0])
            formula = numbers.ENTRIES[letter.name]
            entries = [replace(self, place=at).number(formula) for at in places]
            return np.diag([real_power(x, letter.power) for x in entries])
        if letter.kind == "block":
            above = letter.rows.split("+")[: int(letter.name)]
            return np.eye(*shape, k=-sum(sizes[size] for size in above))
        if letter.kind == "unit":
            return np.eye(*shape, k=-self.places[letter.name])
        if letter.kind in ("ones", "selector"):
            return np.ones(shape) if letter.kind == "ones" else np.eye(*shape)
        return matrix_power(self.named(letter.name), letter.power)

    def named(self, name):
        if name in self.symbols:
            symbol = self.symbols[name]
            at = self.example.outcomes[self.outcome] if symbol.randoms else self.example
            return as_array(at.value(symbol))
        if name in powers.WHOLES:
            return self.square(powers.WHOLES[name])
        kind, *meaning = MEANINGS[name]
        if kind == "det":
            return np.array([[np.linalg.det(self.square(*meaning))]])
        weight, word = meaning
        total = 0
        for at, probability in enumerate(self.example.chance.weights):
            there = replace(self, outcome=at)
            value = there.word(word) if word else np.eye(1)
            total += float(probability) * there.number(weight) * value
        return total

    def number(self, c):
        if c.is_number and not c.atoms(sp.core.function.AppliedUndef):
            return float(c)
        if c.is_Symbol:
            return self.symbol(c)
        if isinstance(c, sp.core.function.AppliedUndef) and c.name != "Log":
            return self.entry(c)
        values = [self.number(argument) for argument in c.args]
        operations = {
            "Add": lambda *x: sum(x),
            "Mul": lambda *x: math.prod(x),
            "Pow": real_power,
            "Abs": abs,
            "exp": math.exp,
            "Log": math.log,
        }
        return operations[type(c).__name__](*values)

    def symbol(self, c):
        if c.name.startswith("[size "):
            return self.example.sizes[c.name[6:-1]]
        if c in numbers.LOOPS:
            return np.trace(self.word(numbers.LOOPS[c]))
        return self.named(c.name)[0, 0]

    def entry(self, c):
        (where,) = c.args
        at = self.place
        if where != numbers.PLACE:
            at = self.places[where.name[1:].rpartition(" of ")[0]]
        if c.name in self.symbols:
            return self.named(c.name)[at, at]
        _, symbol, index = MEANINGS[c.name]
        return replace(self, places=self.places | {index: at}).number(symbol)


def real_power(x, power):
    """A root of a negative number raises. So a form must not split one off."""
    return math.pow(0 if abs(x) < 1e-13 and power > 0 else x, power)


def matrix_power(matrix, power):
    if power == 1:
        return matrix
    if power.denominator == 1:
        return np.linalg.matrix_power(matrix, int(power))
    assert np.allclose(matrix, matrix.T)
    values, vectors = np.linalg.eigh(matrix)
    return vectors * [real_power(x, power) for x in values] @ vectors.T
