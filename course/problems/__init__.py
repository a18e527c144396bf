"""All that a problem family is written with. The book's own are in `families/`."""

from course.problems import pencil, slips, standard
from course.problems.asking import ask, ask_which, table
from course.problems.dice import Dice
from course.problems.drawing import Family, family, require
from course.problems.false_lines import Derivation, Step
from course.problems.model import Part, Printout, Problem, ScreePlot, Slip, Table
from course.problems.writing import (
    added,
    combination,
    equals,
    factor,
    frac,
    listed,
    products,
    root,
    squares,
    tex,
)

__all__ = ["Dice", "Family", "family", "require", "pencil", "slips", "standard"]
__all__ += ["Part", "Problem", "Slip", "ask", "ask_which", "Derivation", "Step"]
__all__ += ["Printout", "ScreePlot", "Table", "table"]
__all__ += ["added", "combination", "equals", "factor", "frac", "listed"]
__all__ += ["products", "root", "squares", "tex"]
