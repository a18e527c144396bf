"""What a release asks: all that a student's notebook knows of the marking."""

from __future__ import annotations

import base64
import hashlib
import json
import zlib
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Questions:
    assignment: str
    names: list[str]  # of the answers, in the order of the problems
    calls: dict[str, list[str]]  # for each function, the arguments of each call
    tasks: dict[str, str]  # for each derivation, the text that poses it

    @cached_property
    def release(self) -> str:
        """New tables or tasks make a new release. New wording does not."""
        return hashlib.sha256(self.as_json().encode()).hexdigest()[:12]

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    def packed(self) -> str:
        return base64.b64encode(zlib.compress(self.as_json().encode())).decode()

    @classmethod
    def unpacked(cls, packed: str) -> Questions:
        return cls(**json.loads(zlib.decompress(base64.b64decode(packed))))


def write_arguments(arguments: tuple[Any, ...]) -> str:
    return json.dumps(arguments, default=_as_data, separators=(",", ":"))


def read_arguments(call: str) -> list[Any]:
    """Fresh copies, which a function may change as it likes."""
    return json.loads(call, object_hook=lambda data: np.array(data["array"]))


def _as_data(value: object) -> object:
    if isinstance(value, np.ndarray):
        return {"array": value.tolist()}
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"an argument is a number, a list or an array, not {type(value)}")
