"""Releases and marks assignments. An assignment's source uses these names."""

from course.marking.properties import (
    Case,
    Property,
    agree,
    proportional,
    random_table,
    same,
    same_up_to_sign,
)

__all__ = [
    "Case",
    "Property",
    "agree",
    "proportional",
    "random_table",
    "same",
    "same_up_to_sign",
]
