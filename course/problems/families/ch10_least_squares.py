"""The principal line, and the two regression lines."""

from course.problems import (
    Dice,
    Problem,
    Slip,
    added,
    ask,
    equals,
    family,
    frac,
    pencil,
    slips,
    standard,
    tex,
)


@family(chapter=10, title="Three lines through one cloud")
def three_slopes(dice: Dice) -> Problem:
    eigen = pencil.eigen(dice)
    (sxx, sxy), (_, syy) = eigen.S
    run, rise = eigen.direction
    vertical = ask(
        "Find the slope of the line with the least squared vertical residuals.",
        label="Slope",
        value=sxy / sxx,
        working=f"""
            This is the regression of $y$ on $x$. Its slope is $s_{{xy}} / s_{{xx}}
            = {frac(sxy, sxx)} {equals(sxy / sxx)}$.""",
        marks={"The slope": 1},
        slips=[
            Slip(
                "Dividing by the variance of $y$",
                sxy / syy,
                "Divide by the variance of the measurement that you predict from.",
            )
        ],
    )
    horizontal = ask(
        "Find the slope of the line with the least squared horizontal residuals.",
        label="Slope",
        value=syy / sxy,
        working=f"""
            The regression of $x$ on $y$ moves $s_{{xy}} / s_{{yy}}$ across for each
            step up. The slope is the reciprocal, $s_{{yy}} / s_{{xy}}
            = {frac(syy, sxy)} {equals(syy / sxy)}$.""",
        marks={"The regression of $x$ on $y$": 1, "Its reciprocal": 1},
        slips=[
            Slip(
                "Not taking the reciprocal",
                sxy / syy,
                "That is the run for each unit of rise. Turn it over.",
            )
        ],
    )
    perpendicular = ask(
        "Find the slope of the line with the least squared perpendicular residuals.",
        label="Slope",
        value=rise / run,
        working=rf"""
            This line is the first axis. {standard.finding_eigenvalues(eigen)} The
            slope is $$\frac{{s_{{yy}} - \lambda_2}}{{s_{{xy}}}}
            = {frac(added([syy, -eigen.smallest]), sxy)} {equals(rise / run)},$$ which
            lies between the slopes of the two regressions.""",
        marks={
            "Knowing that it is the first axis": 1,
            "An eigenvalue": 1,
            "The slope": 1,
        },
        slips=[
            slips.smallest_eigenvalue(-run / rise),
            Slip(
                "Using the regression line",
                sxy / sxx,
                "That line measures its residuals vertically.",
            ),
        ],
    )
    return Problem(
        statement=f"""
            Two measurements, $x$ and $y$, have the covariance matrix
            $$S = {tex(eigen.S)}.$$ We plot $x$ across and $y$ up, and fit lines through
            the mean.""",
        parts=[vertical, horizontal, perpendicular],
        hint="Two of the lines are regressions, and only one needs an eigenvalue.",
    )
