"""Take a table of your own from the file to the figures and methods of a paper.

::

    from pcalib import tables

    analysis = tables.analyse("soil.xlsx", labels=["site"])
    print(analysis.methods)
    analysis.save("results")
"""

from pcalib.tables.analysis import Analysis, analyse
from pcalib.tables.questions import Answer, Question, Unanswered
from pcalib.tables.settings import Settings
from pcalib.tables.showing import show

__all__ = [
    "Analysis",
    "Answer",
    "Question",
    "Settings",
    "Unanswered",
    "analyse",
    "show",
]
