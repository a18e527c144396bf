"""Tables of many kinds, each with nothing in it or with one axis planted.

A kind is a function of a generator and a strength, which is 0 for nothing and 1 for a
clear axis. Sizes are drawn too, so that no kind is only ever seen at one shape.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator


def noise_and_axis(
    rng: Generator, strength: float, n: int = 0, d: int = 0
) -> np.ndarray:
    """At strength 1, the axis adds as much variance to each column as the noise has."""
    n, d = n or int(rng.integers(40, 150)), d or int(rng.integers(6, 15))
    axis = np.outer(rng.normal(size=n), rng.permutation(np.resize([1, -1], d)))
    return rng.normal(size=(n, d)) + strength * axis


def named(values: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(values).add_prefix("x")


def normal(rng: Generator, strength: float) -> pd.DataFrame:
    values = noise_and_axis(rng, strength)
    return named(values * rng.lognormal(0, 2, values.shape[1]))


def wide(rng: Generator, strength: float) -> pd.DataFrame:
    return named(noise_and_axis(rng, strength / 2, 20, 200))


def skewed(rng: Generator, strength: float) -> pd.DataFrame:
    return named(np.exp(noise_and_axis(rng, strength)))


def counts(rng: Generator, strength: float) -> pd.DataFrame:
    luck = np.exp(0.4 * noise_and_axis(rng, strength))
    depths = rng.lognormal(0, 0.8, (len(luck), 1))
    return named(rng.poisson(depths * rng.lognormal(3.5, 1, luck.shape[1]) * luck))


def sparse_counts(rng: Generator, strength: float) -> pd.DataFrame:
    """Cells of one kind, or of two, in which most counts are 0."""
    kinds = np.outer(rng.choice([-1, 1], 80), rng.normal(size=100))
    rates = rng.lognormal(0, 0.8, (80, 1)) * rng.lognormal(-1, 1.5, 100)
    return named(rng.poisson(rates * np.exp(0.7 * strength * kinds)))


def percentages(rng: Generator, strength: float) -> pd.DataFrame:
    parts = np.exp(0.4 * noise_and_axis(rng, strength))
    parts *= rng.lognormal(0, 0.7, parts.shape[1])
    return named((100 * parts / parts.sum(axis=1, keepdims=True)).round(1))


def random_walks(rng: Generator, strength: float) -> pd.DataFrame:
    """The planted axis is a walk as well, with steps three times as long."""
    return named(noise_and_axis(rng, 3 * strength, 200, 10).cumsum(axis=0))


def mild_drift(rng: Generator, strength: float) -> pd.DataFrame:
    values = noise_and_axis(rng, strength)
    memory = rng.uniform(0.2, 0.8)
    for i in range(1, len(values)):
        values[i] += memory * values[i - 1]
    return named(values)


def weak_trends(rng: Generator, strength: float) -> pd.DataFrame:
    """Each column has a slope of its own, too slight to make neighbours alike."""
    values = noise_and_axis(rng, strength)
    slopes = rng.uniform(0.2, 0.8) * rng.normal(size=values.shape[1])
    return named(values + np.outer(np.linspace(-1, 1, len(values)), slopes))


def repeated_subjects(rng: Generator, strength: float) -> pd.DataFrame:
    subjects = noise_and_axis(rng, strength, 25, 8).repeat(4, axis=0)
    table = named(subjects + 0.5 * rng.normal(size=subjects.shape))
    return table.assign(who=[f"P{i // 4}" for i in range(100)])


def few_subjects(rng: Generator, strength: float) -> pd.DataFrame:
    """Here the axis moves each subject's rows as well, or so few could not show it."""
    count = int(rng.integers(5, 11))
    subjects = rng.normal(size=(count, 8)).repeat(8, axis=0)
    table = named(subjects + noise_and_axis(rng, 2 * strength, 8 * count, 8))
    return table.assign(who=[f"P{i // 8}" for i in range(8 * count)])


def likert(rng: Generator, strength: float) -> pd.DataFrame:
    values = noise_and_axis(rng, strength)
    return named((values + rng.uniform(2, 4, values.shape[1])).round().clip(1, 5))


def gaps(rng: Generator, strength: float) -> pd.DataFrame:
    table = named(noise_and_axis(rng, strength))
    return table.mask(rng.random(table.shape) < rng.uniform(0.01, 0.25))


KINDS: list[Callable[[Generator, float], pd.DataFrame]] = [
    normal,
    wide,
    skewed,
    counts,
    sparse_counts,
    percentages,
    random_walks,
    mild_drift,
    weak_trends,
    repeated_subjects,
    few_subjects,
    likert,
    gaps,
]
