"""A second route to the answers of each family, under the family's name.

Each sees only what a student sees. Where the family uses a formula, it makes a table of
data that fits the statement, and measures that. It yields one answer for each part.
"""

import re

import numpy as np

import pcalib
from tests.course.problems.reading import Formula, evaluated, formulas


def frame(n, d):
    """Orthonormal columns, each of which adds up to zero."""
    cosines = np.cos(np.pi * np.outer(np.arange(n) + 0.5, np.arange(1, d + 1)) / n)
    return cosines * np.sqrt(2 / n)


def data_with(S, n=12):
    """Centred rows with exactly that covariance matrix, or those variances."""
    S = np.diag(S) if np.ndim(S) == 1 else S
    return np.sqrt(n - 1) * frame(n, len(S)) @ np.linalg.cholesky(S).T


def unit(vector):
    return vector / np.linalg.norm(vector)


def variance(column):
    return np.var(column, ddof=1)


def error_of(data, axes):
    residuals = data - data @ axes @ axes.T
    return (residuals**2).sum() / (len(data) - 1)


def nearest(y, columns):
    """The least-squares coefficients, the nearest point, and its squared distance."""
    coefficients = np.linalg.lstsq(columns, y)[0]
    point = columns @ coefficients
    return coefficients, point, ((y - point) ** 2).sum()


def false_line(given, **example):
    values = [Formula(line)(**example) for line in given.lines()]
    (false,) = [at for at in range(1, 5) if not np.allclose(values[at - 1], values[at])]
    yield f"Line {false}"
    yield values[0]


def standardise(given):
    means, variances = given.table()
    data = means + data_with(variances)
    standardised = (given["x"] - data.mean(axis=0)) / data.std(axis=0, ddof=1)
    yield standardised
    yield nearest(standardised, given["q_1"][:, None])[0]


def shares(given):
    data = data_with(given.unnamed)
    yield 100 * pcalib.pca(data, 2).explained.sum()
    yield len(pcalib.pca(data, variance=given.whole("#%") / 100).variances)


def covariance(given):
    yield np.cov(given.table())
    yield pcalib.pca(given.table().T).variances.sum()


def correlation(given):
    x, y = data_with(given["S"]).T
    w = given.formula("w")(x=x)
    yield np.corrcoef(x, y)[0, 1]
    yield np.cov(w, y)[0]
    yield np.corrcoef(w, y)[0, 1]


def variance_along(given):
    data, (a, b) = data_with(given["S"]), unit(given["v"])
    yield variance(data @ [a, b])
    yield variance(data @ [b, -a])


def eigenproblem(given):
    fit = pcalib.pca(data_with(given["S"]))
    yield from (fit.variances, fit.axes[:, 0], 100 * fit.explained[0])


def whole_pca(given):
    data = np.array(given.unnamed)
    fit = pcalib.pca(data)
    yield from (np.cov(data.T), fit.variances, fit.axes[:, 0], fit.project(data)[:, 0])


def three_measurements(given):
    fit = pcalib.pca(data_with(given["S"]))
    yield from (fit.variances, fit.axes[:, 0])


def false_line_variance(given):
    eigenvalue = given.formula("S q")(q=1)
    overlap, spread = given[r"v^\top q"], given[r"v^\top S v"]
    S = np.diag([eigenvalue, spread - eigenvalue * overlap**2])
    assert S[1, 1] > 0, "no covariance matrix fits"
    return false_line(given, S=S, q=np.array([1, 0]), v=np.array([overlap, 1]))


def lagrange_sphere(given):
    def f(u):
        return given.formula("f")(u1=u[0], u2=u[1], u3=u[2])

    squared_radius = given[r"u^\top u"]
    uphill = unit(f(np.eye(3)))
    # A multiplier is the rate at which the maximum grows as the constraint is eased.
    eased = [f(uphill * np.sqrt(squared_radius + step)) for step in (-1e-4, 1e-4)]
    yield (eased[1] - eased[0]) / 2e-4
    yield uphill * np.sqrt(squared_radius)
    yield f(uphill * np.sqrt(squared_radius))


def lagrange_circle(given):
    # Round the circle, f is a constant plus a wave in twice the angle.
    angles = np.pi * np.arange(8) / 8
    f = given.formula("f")
    heights = np.array([f(u1=np.cos(angle), u2=np.sin(angle)) for angle in angles])
    wave = (heights * np.exp(2j * angles)).mean() * 2
    yield heights.mean() + abs(wave), heights.mean() - abs(wave)
    lowest = np.angle(-wave) / 2
    yield np.cos(lowest), np.sin(lowest)


def deflation(given):
    data = data_with(given["S"])
    fit = pcalib.pca(data, 1)
    assert np.isclose(abs(fit.axes[:, 0] @ unit(given["v"])), 1)
    residuals = data - fit.reconstruct(fit.project(data))
    yield from (fit.variances, np.cov(residuals.T), pcalib.pca(residuals, 1).variances)


def false_line_gradient(given):
    return false_line(given, S=given["S"], c=given["c"], u=given["u"])


def rebuilt(given, *axes):
    columns, mean = np.column_stack([given[axis] for axis in axes]), given[r"\bar{x}"]
    assert np.allclose(columns.T @ columns, np.eye(len(axes)))
    scores, point, error = nearest(given["x"] - mean, columns)
    return scores, mean + point, error


def project_and_rebuild(given):
    return rebuilt(given, "u")


def two_axes(given):
    return rebuilt(given, "q_1", "q_2")


def reconstruction_error(given):
    data = data_with(given["S"])
    yield error_of(data, unit(given["v"])[:, None])
    yield error_of(data, pcalib.pca(data, 1).axes)


def false_line_projection(given):
    whole, kept = given[r"\lVert y \rVert^2"], given[r"\lVert z \rVert^2"]
    U, y = np.array([[1], [0]]), np.sqrt([kept, whole - kept])
    return false_line(given, U=U, y=y, z=U.T @ y)


def ky_fan(given):
    data = data_with(given.unnamed[:5])
    axes = pcalib.pca(data).axes
    total = error_of(data, axes[:, :0])
    yield total - error_of(data, axes[:, :2]), total - error_of(data, axes[:, 3:])
    names = {f"q{j + 1}": axes[:, j] for j in range(5)}
    columns = [Formula(tex)(**names) for tex in formulas(given.text)[-2:]]
    yield total - error_of(data, np.column_stack(columns))


def score_covariance(given):
    data = data_with(given["S"])
    scores = data @ given["U"]
    yield np.cov(scores.T)
    yield -np.cov(scores[:, 0], data[:, 1])[0, 1] / np.cov(scores.T, data.T)[0, 2]


def whitening(given):
    axes = np.column_stack([given["q_1"], given["q_2"]])
    data = data_with([given[r"\lambda_1"], given[r"\lambda_2"]]) @ axes.T
    fit = pcalib.pca(given[r"\bar{x}"] + data)
    signs = np.diag(fit.axes.T @ axes)
    yield signs * fit.project(given["x"])
    yield signs * fit.whiten(given["x"])


def svd_to_pca(given):
    n, row, Vt = given["n"], given.unnamed[-1], given[r"V^\top"]
    assert row @ row <= 1 - 1 / n, "no centred table fits"
    fit = pcalib.pca(frame(n, 2) @ given[r"\Sigma"] @ Vt)
    yield fit.variances
    yield fit.axes[:, 0]
    yield fit.project(row @ given[r"\Sigma"] @ Vt) * np.diag(Vt @ fit.axes)


def low_rank(given):
    A = frame(8, 5) @ np.diag(given.unnamed) @ frame(6, 5).T
    axes = pcalib.pca(A, given["k"]).axes
    yield np.linalg.norm(A - A @ axes @ axes.T) ** 2
    yield np.linalg.norm(A - A @ axes @ axes.T, 2)


def gram_matrix(given):
    centred, w = given["X_c"], given["w"]
    printed = evaluated(formulas(given.text)[2].removeprefix("G ="))
    assert not centred.sum(axis=0).any() and (printed == centred @ centred.T).all()
    assert np.isclose(abs(np.linalg.eigh(printed)[1][:, -1] @ w), 1)
    fit = pcalib.pca(centred, 1)
    yield from (fit.variances, fit.axes[:, 0])


def power_iteration(given):
    S, u = given["S"], given["u"]
    values, axes = np.linalg.eigh(S)
    assert np.allclose(values[::-1], given.unnamed)
    yield np.linalg.matrix_power(S, 2) @ u
    path = np.array([np.linalg.matrix_power(S * 1.0, t) @ u for t in range(11)]) @ axes
    tangents = abs(path[:, 0] / path[:, 1])
    goal = tangents[0] / given.whole("at least #") * (1 + 1e-9)
    yield np.argmax(tangents <= goal)


def merge_blocks(given):
    blocks = [mean + data_with([spread], int(n)) for n, mean, spread in given.table().T]
    yield from (np.vstack(blocks).mean(), variance(np.vstack(blocks)))


def three_slopes(given):
    data = data_with(given["S"])
    x, y = data.T
    run, rise = pcalib.pca(data).axes[:, 0]
    yield from (np.polyfit(x, y, 1)[0], 1 / np.polyfit(y, x, 1)[0], rise / run)


def scree_plot(given):
    heights = np.array(given.problem.exhibit.variances)
    data = data_with(heights)
    # The elbow is the bar that lies furthest below the line from the first to the last.
    yield np.argmax(np.linspace(heights[0], heights[-1], len(heights)) - heights)
    yield 100 * pcalib.pca(data, given.whole("1 to #")).explained.sum()
    yield error_of(data, pcalib.pca(data, given["k"]).axes)


def completed(axes):
    """Two axes, and two more at right angles to them."""
    assert np.allclose(axes.T @ axes, np.eye(2))
    return np.column_stack([axes, np.linalg.svd(axes)[0][:, 2:]])


def r_output(given):
    lines = [line.split() for line in given.problem.exhibit.text.splitlines()]
    spreads = np.array(lines[2][1:], float)
    names = [line[0] for line in lines[-4:]]
    axes = np.array([line[1:] for line in lines[-4:]], float)
    data = data_with(spreads**2) @ completed(axes).T
    yield 100 * pcalib.pca(data).explained[0]
    column = data[:, names.index(re.search("`(.*)`", given.text)[1])]
    scores = data @ axes[:, given.whole("on axis #") - 1]
    yield np.corrcoef(column, scores)[0, 1] * column.std(ddof=1)


def sklearn_data(problem):
    """A table for which scikit-learn would print that."""
    printed = re.split(r">>> print.*", problem.exhibit.text)[1:]
    mean, axes, kept, ratios = (
        np.array(re.findall(r"-?[\d.]+", text), float) for text in printed
    )
    rest = (kept[0] / ratios[0] - kept.sum()) / 2
    assert rest < kept[1], "no table fits"
    return mean + data_with([*kept, rest, rest]) @ completed(axes.reshape(2, 4).T).T


def sklearn_output(given):
    data = sklearn_data(given.problem)
    fit = pcalib.pca(data, 2)
    yield fit.project(given["x"])[1]
    yield error_of(data - fit.mean, fit.axes)


def compression(given):
    n, k, (d, total, kept) = given["n"], given["k"], given.unnamed
    rank = min(n - 1, d)
    variances = [kept / k] * k + [(total - kept) / (rank - k)] * (rank - k)
    images = data_with(variances, n) @ np.eye(rank, d)
    fit = pcalib.pca(images, k)
    scores = fit.project(images)
    yield scores.size + fit.axes.size + fit.mean.size
    yield ((images - fit.reconstruct(scores)) ** 2).mean()


def denoising(given):
    d, (residuals,) = given["d"], given.table()
    clean = np.zeros(d)
    clean[1:6] = np.sqrt([*-np.diff(residuals), residuals[-1]])
    # These 2d noises have exactly the stated mean and covariance.
    noises = np.sqrt(d * given[r"\sigma^2"]) * np.vstack([np.eye(d), -np.eye(d)])
    errors = [
        (((clean + noises) * (np.arange(d) < k) - clean) ** 2).sum(axis=1).mean()
        for k in (1, 2, 3, 4, 5, d)
    ]
    yield errors.pop()
    yield np.argmin(errors) + 1, min(errors)


def one_outlier(given):
    data = data_with(given["S"], given["n"])

    def variances_with(row):
        return np.vstack([data, row]).var(axis=0, ddof=1)

    yield variances_with(given[r"\delta"])
    # The difference of the variances is linear in t squared.
    at_zero, at_one = (np.diff(variances_with([0, t]))[0] for t in (0, 1))
    yield at_zero / (at_zero - at_one)


def noise_edge(given):
    # The limits are where the discriminant of the law's Stieltjes transform is zero.
    ratio = given["d"] / given["n"]
    edges = given[r"\sigma^2"] * np.sort(
        np.roots([1, -2 * (1 + ratio), (1 - ratio) ** 2])
    )
    yield edges
    yield (np.array(given.unnamed) > edges[1]).sum()


def probabilistic_pca(given):
    """By the EM algorithm."""
    S = np.array(given.unnamed, float)
    lengths, noise = np.sqrt(S[:2]), S[2:].min()
    for _ in range(2000):
        M = lengths**2 + noise
        second_moments = noise / M + lengths**2 * S[:2] / M**2
        new = S[:2] * lengths / M / second_moments
        noise = (S.sum() - (S[:2] * lengths / M * new).sum()) / len(S)
        # Rescaling to the latent variables' own spread speeds this up greatly.
        lengths, before = new * np.sqrt(second_moments), lengths
        if abs(lengths - before).max() < 1e-9:
            break
    yield from (noise, lengths, lengths**2 / (lengths**2 + noise))


def error_bars(given):
    # To first order an eigenvalue is the mean of n squared Gaussian scores.
    points, weights = np.polynomial.hermite_e.hermegauss(3)
    spread_of_square = np.sqrt(np.average((points**2 - 1) ** 2, weights=weights))
    variances = np.array(given.unnamed)
    errors = variances * spread_of_square / np.sqrt(given["n"])
    yield errors[0]
    (mixed,) = [j for j in range(3) if variances[j] - errors[j] <= variances[j + 1]]
    yield f"Axes {mixed + 1} and {mixed + 2}"
    yield (100 * spread_of_square / given.whole("#%")) ** 2


def two_distances(given):
    y, scores = given["y"], given["z"]
    variances = [given[r"\lambda_1"], given[r"\lambda_2"]]
    fit = pcalib.pca(data_with([*variances, 0.2, 0.1]), 2)
    # The same row, seen along the axes.
    row = np.array([*scores, np.sqrt(y @ y - scores @ scores), 0])
    T2 = (fit.whiten(row) ** 2).sum()
    Q = ((row - fit.reconstruct(fit.project(row))) ** 2).sum()
    yield from (T2, Q)
    T2_limit, Q_limit = given.unnamed
    yield {
        (False, False): "not unusual",
        (True, False): "but close",
        (False, True): "but ordinary",
        (True, True): "and far",
    }[T2_limit < T2, Q_limit < Q]


def shrinkage(given):
    W, Vt = frame(6, 2), np.array([given["v_1"], given["v_2"]])
    X = W @ np.diag([given[r"\sigma_1"], given[r"\sigma_2"]]) @ Vt
    y = W @ [given["c_1"], given["c_2"]] + frame(6, 3)[:, 2]
    least_squares = nearest(y, X)[0]
    axis = pcalib.pca(X, 1).axes
    ridge = np.linalg.solve(X.T @ X + given[r"\alpha"] * np.eye(2), X.T @ y)
    yield least_squares
    yield axis @ nearest(y, X @ axis)[0]
    yield (Vt @ ridge) / (Vt @ least_squares)


def kept_distance(given):
    axis = given["q_1"]
    axes = np.array([axis, [-axis[1], axis[0]]])
    data = data_with([given[r"\lambda_1"], given[r"\lambda_2"]]) @ axes
    fit = pcalib.pca(data, 1)
    pair = np.array([given["a"], given["b"]])
    rebuilt = fit.reconstruct(fit.project(pair))
    yield [(np.diff(part, axis=0) ** 2).sum() for part in (rebuilt, pair - rebuilt)]
    scores = fit.project(data)
    yield ((scores - scores.T) ** 2).sum() / (len(data) * (len(data) - 1))


def cluster_floor(given):
    points = np.array(given.unnamed)
    centred = points - points.mean(axis=0)
    assert centred[:, 0] @ centred[:, 1] == 0
    gram, split = centred @ centred.T, np.repeat(np.eye(2), 2, axis=0) / np.sqrt(2)
    yield np.trace(gram) - np.trace(split.T @ gram @ split)
    yield np.linalg.eigvalsh(gram)[:-1].sum()
