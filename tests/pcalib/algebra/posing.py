"""Small tasks, and a reader to attempt them, without a built book."""

import pickle

from pcalib.algebra import Derivation
from pcalib.algebra.judge.desk import Desk
from pcalib.algebra.judge.task import Task


def task_of(posed, solution=None):
    return Task(posed, posed if isinstance(posed, Derivation) else solution)


class Reader:
    """Makes the requests that the page makes."""

    def __init__(self, task):
        self.desk, self.lines = Desk(pickle.dumps({"task": pickle.dumps(task)})), []

    def types(self, typed, gap=""):
        reply = self.desk.reply("check", "task", self.lines, typed, gap)
        if "row" in reply:
            self.lines.append((typed, gap))
        return reply


def said(reply):
    return " ".join([reply["title"], *map(_text, reply["said"])])


def reason(reply):
    return _text(reply["row"]["reason"])


def _text(sentence):
    return "".join(sentence).replace("{} ", "")
