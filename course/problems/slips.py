"""The slips that turn up in many families."""

from numpy.typing import ArrayLike

from course.problems.model import Slip


def divided_by_n(value: ArrayLike) -> Slip:
    feedback = "The divisor is one less than the number of observations."
    return Slip("Dividing by $n$", value, feedback)


def not_centred(value: ArrayLike) -> Slip:
    return Slip("Not centring", value, "Subtract the mean first.")


def mean_not_restored(value: ArrayLike) -> Slip:
    feedback = "That is measured from the mean. Add the mean back."
    return Slip("Not adding the mean back", value, feedback)


def smallest_eigenvalue(value: ArrayLike) -> Slip:
    feedback = (
        "That belongs to the smallest eigenvalue. The first axis has the largest."
    )
    return Slip("Taking the smallest eigenvalue", value, feedback)


def not_unit_length(value: ArrayLike) -> Slip:
    return Slip("Not scaling to length 1", value, "Scale the direction to length 1.")


def diagonal_for_eigenvalues(value: ArrayLike) -> Slip:
    feedback = "The diagonal holds the eigenvalues only when all else is zero."
    return Slip("Reading eigenvalues off the diagonal", value, feedback)


def not_a_percentage(percentage: float) -> Slip:
    feedback = "That is the right share. Multiply it by 100."
    return Slip("Not multiplying by 100", percentage / 100, feedback)


def divided_by_variance(value: ArrayLike) -> Slip:
    feedback = "Divide by the standard deviation, which is the root of the variance."
    return Slip("Dividing by the variance", value, feedback)


def kept_for_lost(value: ArrayLike) -> Slip:
    feedback = "That is what is kept. The error is what is left out."
    return Slip("Giving what is kept", value, feedback)


def not_squared(value: ArrayLike) -> Slip:
    feedback = "That is a length, and its square was asked for."
    return Slip("Giving the length, not its square", value, feedback)
