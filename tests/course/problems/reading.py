"""Reads the numbers and formulas of a problem from its text, as a student would."""

import re

import numpy as np

FORMULA = re.compile(r"\$+([^$]+)\$+")
TOKEN = re.compile(
    r"\d+(?:\.\d+)?|\\(?:begin|end|operatorname)\{\w+\}|\\[a-zA-Z]+|\\.|\S"
)
ENDS = {"+", "-", ")", "}", ",", "&", r"\\", r"\end{pmatrix}", r"\rVert", None}


class NotUnderstood(Exception):
    pass


class Arithmetic:
    """What the signs in a formula mean, for NumPy's arrays."""

    def times(self, left, right):
        return left @ right if np.ndim(left) and np.ndim(right) else left * right

    def transposed(self, value):
        return np.transpose(value)

    def squared_length(self, value):
        return value @ value

    def gradient(self, function, names):
        """Central differences, which are exact for a quadratic."""
        u = names["u"]
        return np.array(
            [
                (function(names | {"u": u + step}) - function(names | {"u": u - step}))
                / 2
                for step in np.eye(len(u))
            ]
        )


class Formula:
    """A line of TeX, made into a function of a dictionary of its letters."""

    def __init__(self, tex, meaning=None):
        tex = re.sub(r"([a-zA-Z])_(\d)", r"\1\\_\2", tex)
        tokens = TOKEN.findall(tex.replace("{}", "").strip(" .,"))
        self.tokens = [token for token in tokens if token != r"\,"]
        self.meaning = meaning or Arithmetic()
        self.value = self.sum()
        if self.tokens:
            raise NotUnderstood(tex)

    def __call__(self, **names):
        return self.value(names)

    def peek(self):
        return self.tokens[0] if self.tokens else None

    def take(self, *wanted):
        return self.tokens.pop(0) if self.peek() in wanted and self.tokens else None

    def until(self, closing, inside):
        if not self.take(closing):
            raise NotUnderstood(closing)
        return inside

    def sum(self):
        terms = [(self.take("-"), self.product())]
        while sign := self.take("+", "-"):
            terms.append((sign, self.product()))

        def total(names):
            values = [
                -term(names) if sign == "-" else term(names) for sign, term in terms
            ]
            return sum(values[1:], values[0])

        return total

    def product(self):
        factors = [(None, self.power())]
        while self.peek() not in ENDS:
            factors.append((self.take(r"\times", "/"), self.power()))

        def multiplied(names):
            result = factors[0][1](names)
            for sign, factor in factors[1:]:
                if sign == "/":
                    result = result / factor(names)
                else:
                    result = self.meaning.times(result, factor(names))
            return result

        return multiplied

    def power(self):
        base = self.atom()
        if not self.take("^"):
            return base
        if self.take(r"\top"):
            return lambda names: self.meaning.transposed(base(names))
        exponent = self.atom()
        return lambda names: base(names) ** exponent(names)

    def atom(self):
        token = self.peek()
        if token in ENDS:
            raise NotUnderstood(token)
        self.take(token)
        if token[0].isdigit():
            return lambda names: float(token) if "." in token else int(token)
        if token.isalpha():
            name = token + (self.tokens.pop(0) if self.take(r"\_") else "")
            return lambda names: names[name]
        if token == "{":
            return self.until("}", self.sum())
        if token == "(":
            return self.until(")", self.row(","))
        return self.command(token)

    def command(self, token):
        if token in (r"\frac", r"\tfrac"):
            top, bottom = self.atom(), self.atom()
            return lambda names: top(names) / bottom(names)
        if token == r"\sqrt":
            square = self.atom()
            return lambda names: np.sqrt(square(names))
        if token == r"\nabla":
            function = self.atom()
            return lambda names: self.meaning.gradient(function, names)
        if token == r"\lVert":
            vector = self.until("2", self.until("^", self.until(r"\rVert", self.sum())))
            return lambda names: self.meaning.squared_length(vector(names))
        if token == r"\begin{pmatrix}":
            rows = [self.row("&")]
            while self.take(r"\\"):
                rows.append(self.row("&"))
            self.until(r"\end{pmatrix}", rows)
            return lambda names: np.array([row(names) for row in rows])
        raise NotUnderstood(token)

    def row(self, separator):
        entries = [self.sum()]
        while self.take(separator):
            entries.append(self.sum())
        if len(entries) == 1:
            return entries[0]
        return lambda names: np.array([entry(names) for entry in entries])


def formulas(text):
    found = FORMULA.findall(" ".join(text.split()))
    return [part.strip() for tex in found for part in tex.split(r"\qquad")]


def evaluated(tex):
    """None, unless it holds nothing but numbers."""
    if re.search("[a-zA-Z]", re.sub(r"\\(\w+\{pmatrix\}|t?frac|sqrt|times)", "", tex)):
        return None
    try:
        return Formula(tex)()
    except NotUnderstood:
        return None


class Given:
    """What a problem tells a student. `given["S"]` is whatever follows "S =" in it."""

    def __init__(self, problem):
        self.problem = problem
        texts = [problem.statement, *(part.prompt for part in problem.parts)]
        self.text = " ".join(" ".join(texts).split())
        self.sides = {}
        self.unnamed = []  # numbers and vectors that stand alone, in order
        for tex in formulas(self.text):
            name, sign, side = tex.rpartition(" = ")
            if sign:
                self.sides.setdefault(name, side)
            elif (value := evaluated(tex)) is not None:
                self.unnamed.append(value)

    def __getitem__(self, name):
        return Formula(self.sides[name])()

    def formula(self, name):
        return Formula(self.sides[name])

    def whole(self, pattern):
        """The number that stands for # in these words."""
        return int(re.search(pattern.replace("#", r"(\d+)"), self.text)[1])

    def table(self):
        """Its rows, without their names or the headings."""
        rows = self.problem.exhibit.rows[1:]
        return np.array([[float(cell.strip("$")) for cell in row[1:]] for row in rows])

    def lines(self):
        """Those of a derivation, with its start."""
        rows = self.problem.exhibit.rows[1:]
        return [row[1].strip("$").removeprefix("{} =") for row in rows]
