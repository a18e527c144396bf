"""Standard results, each written as a textbook prints it, with no stand-in symbols."""

from pcalib.algebra import (
    Given,
    Sum,
    at_least,
    columns,
    d,
    entries,
    equal,
    first_k,
    gradient,
    identity,
    index,
    inverse,
    invertible,
    k,
    let,
    matrix,
    n,
    norm2,
    ones,
    orthonormal,
    positive,
    r,
    scalar,
    trace,
    vector,
)
from pcalib.algebra import settings as s
from pcalib.algebra.settings import Lambda, Lambdak, Q, Qk, S, U, X, i, j, lam, q, u, x

v, y, c = vector("v", d), vector("y", n), scalar("c")
alpha, noise = scalar("alpha", positive=True), scalar("sigma", positive=True)
EIGEN = [s.spectral, s.orthonormal_Q, s.complete_Q]

W, V, l = matrix("W", n, r), matrix("V", d, r), index("l", r)
Sigma = matrix("Sigma", r, r, "diagonal", "positive")
sigma, left, right = entries(Sigma, "sigma"), columns(W, "w"), columns(V, "v")
SVD = [equal(X, W @ Sigma @ V.T), orthonormal(W), orthonormal(V)]


def rayleigh(u):
    return u.T @ S @ u / (u.T @ u)


def the_rayleigh_quotient_ignores_scale():
    return (
        Given(positive(u.T @ u), invertible(c))
        .start(rayleigh(c * u))
        .equals(c**2 * u.T @ S @ u / (c**2 * u.T @ u))
        .equals(rayleigh(u))
    )


def the_gradient_of_the_rayleigh_quotient():
    R = let("R", rayleigh(u))
    return (
        Given(positive(u.T @ u))
        .start(gradient(R, u))
        .equals(((u.T @ u) * (2 * S @ u) - (u.T @ S @ u) * (2 * u)) / (u.T @ u) ** 2)
        .equals(2 / (u.T @ u) * (S @ u - R * u))
    )


def the_rayleigh_quotient_is_at_most_the_first_eigenvalue():
    a = entries(let("a", Q.T @ u), "a")
    return (
        Given(s.eigendecomposition, positive(u.T @ u))
        .start(rayleigh(u))
        .equals(Sum(j, lam[j] * a[j] ** 2) / Sum(j, a[j] ** 2), by=EIGEN[::2])
        .at_most(
            lam[1],
            by=[s.largest_first, s.complete_Q],
            gap=Sum(j, (lam[1] - lam[j]) * a[j] ** 2) / (u.T @ u),
        )
    )


def the_share_of_the_variance():
    not_negative = at_least(lam[j], 0)
    return (
        Given(EIGEN, positive(trace(S)), not_negative)
        .start(trace(Qk.T @ S @ Qk) / trace(S))
        .equals(Sum(j <= k, lam[j]) / trace(S), by=EIGEN[:2])
        .equals(Sum(j <= k, lam[j]) / Sum(j, lam[j]), by=EIGEN[:2])
        .at_most(1, by=not_negative, gap=Sum(j > k, lam[j]) / Sum(j, lam[j]))
    )


def a_weighted_mean_balances():
    w = entries(vector("w", n), "w")
    m = let("m", Sum(i, w[i] * x[i]) / Sum(i, w[i]))
    return (
        Given(positive(Sum(i, w[i])))
        .start(Sum(i, w[i] * (x[i] - m)))
        .equals(Sum(i, w[i] * x[i]) - Sum(i, w[i]) * m)
        .equals(0)
    )


def a_weighted_covariance():
    D = matrix("W", n, n, "diagonal", "positive")
    w = entries(D, "w")
    m = let("m", X.T @ D @ ones(n) / (ones(n).T @ D @ ones(n)))
    return (
        Given()
        .start(Sum(i, w[i] * (x[i] - m) @ (x[i] - m).T) / Sum(i, w[i]))
        .equals(X.T @ D @ X / trace(D) - m @ m.T)
    )


def cauchy_schwarz():
    rest = u - (u.T @ v) / norm2(v) * v
    return (
        Given(positive(norm2(v)))
        .start((u.T @ v) ** 2)
        .at_most(norm2(u) * norm2(v), gap=norm2(v) * norm2(rest))
    )


def cauchy_schwarz_with_roots():
    a, b = norm2(u) ** 0.5, norm2(v) ** 0.5
    return (
        Given(positive(norm2(u)), positive(norm2(v)))
        .start(u.T @ v / (a * b))
        .equals(1 - norm2(u / a - v / b) / 2)
        .at_most(1, gap=norm2(u / a - v / b) / 2)
    )


def the_mean_of_the_dropped_eigenvalues():
    return (
        Given(s.eigendecomposition, positive(d - k))
        .start((trace(S) - Sum(j <= k, lam[j])) / (d - k))
        .equals(Sum(j > k, lam[j]) / (d - k), by=EIGEN[:2])
        .at_most(
            lam[k], by=s.dropped_are_smaller, gap=Sum(j > k, lam[k] - lam[j]) / (d - k)
        )
    )


def a_vector_over_its_length_has_length_one():
    length = norm2(v) ** 0.5
    return (
        Given(positive(v.T @ v))
        .start(norm2(v / length))
        .equals(v.T @ v / (v.T @ v))
        .equals(1)
    )


def the_gradient_of_a_length():
    length = norm2(v) ** 0.5
    return Given(positive(norm2(v))).start(gradient(length, v)).equals(v / length)


def the_inverse_of_the_covariance():
    return (
        Given(EIGEN, invertible(S), positive(lam[j]))
        .start(inverse(S))
        .equals(inverse(Q @ Lambda @ Q.T), by=s.spectral)
        .equals(Q @ inverse(Lambda) @ Q.T, by=EIGEN[1:])
    )


def mahalanobis_distance():
    undone = the_inverse_of_the_covariance()
    z = let("z_j", q[j].T @ v)
    return (
        undone.given.start(v.T @ inverse(S) @ v)
        .equals(v.T @ Q @ Lambda**-1 @ Q.T @ v, by=undone)
        .equals(Sum(j, z**2 / lam[j]))
        .at_least(0)
    )


def mahalanobis_distance_in_one_step():
    Lambda = matrix("Lambda", d, d, "diagonal", "positive")
    eigen = [equal(S, Q @ Lambda @ Q.T), s.orthonormal_Q]
    z, lam = let("z_j", q[j].T @ v), entries(Lambda, "lambda")
    return (
        Given(eigen, invertible(S))
        .start(v.T @ inverse(S) @ v)
        .equals(Sum(j, z**2 / lam[j]), by=eigen)
    )


def hotellings_t2_needs_only_the_kept_eigenvalues():
    z = let("z_j", q[j].T @ v)
    return (
        Given(positive(lam[j], where=j <= k))
        .start(norm2(Lambdak**-0.5 @ Qk.T @ v))
        .equals(v.T @ Qk @ inverse(Lambdak) @ Qk.T @ v)
        .equals(Sum(j <= k, z**2 / lam[j]))
    )


def the_variance_of_regression_on_components():
    Wk, Sigmak, Vk = first_k(W), first_k(Sigma), first_k(V)
    B = let("B", Vk @ inverse(Sigmak) @ Wk.T)
    tau = scalar("tau", positive=True)
    return (
        Given(SVD)
        .start(trace(tau**2 * B @ B.T))
        .equals(tau**2 * trace(Vk @ Sigmak**-2 @ Vk.T), by=SVD[1])
        .equals(tau**2 * Sum(l <= k, 1 / sigma[l] ** 2), by=SVD[2])
        .at_most(
            tau**2 * Sum(l, 1 / sigma[l] ** 2),
            gap=tau**2 * Sum(l > k, 1 / sigma[l] ** 2),
        )
    )


def ridge_through_the_svd():
    shrink = inverse(Sigma**2 + alpha * identity(r))
    return (
        Given(SVD)
        .start(inverse(X.T @ X + alpha * identity(d)) @ X.T @ y)
        .equals(V @ shrink @ Sigma @ W.T @ y, by=SVD)
        .equals(Sum(l, sigma[l] / (sigma[l] ** 2 + alpha) * (left[l].T @ y) * right[l]))
    )


def the_factors_of_ridge():
    ridge = ridge_through_the_svd()
    factor = sigma[l] ** 2 / (sigma[l] ** 2 + alpha)
    return (
        ridge.given.start(X @ ridge.first)
        .equals(X @ ridge.conclusion.right, by=ridge)
        .equals(Sum(l, factor * left[l] @ left[l].T @ y), by=SVD[::2])
    )


def ridge_has_fewer_degrees_of_freedom():
    total = sigma[l] ** 2 + alpha
    return (
        Given()
        .start(Sum(l, sigma[l] ** 2 / total))
        .at_most(r, gap=Sum(l, alpha / total))
    )


def ridge_varies_less_than_least_squares():
    square = sigma[l] ** 2
    gap = (2 * alpha * square + alpha**2) / (square * (square + alpha) ** 2)
    return (
        Given()
        .start(Sum(l, square / (square + alpha) ** 2))
        .at_most(Sum(l, 1 / square), gap=Sum(l, gap))
    )


def the_inverse_of_a_shifted_covariance():
    shifted = S + alpha * identity(d)
    return (
        Given(EIGEN, invertible(shifted), at_least(lam[j], 0))
        .start(inverse(shifted))
        .equals(Q @ inverse(Lambda + alpha * identity(d)) @ Q.T, by=EIGEN)
    )


H = let("H", X @ inverse(X.T @ X) @ X.T)


def the_hat_matrix_is_a_projection():
    return (
        Given(invertible(X.T @ X))
        .start(H.T @ H)
        .equals(X @ inverse(X.T @ X) @ X.T @ X @ inverse(X.T @ X) @ X.T)
        .equals(H)
    )


def the_trace_of_the_hat_matrix():
    return Given(invertible(X.T @ X)).start(trace(H)).equals(d)


def the_normal_equations_have_one_solution():
    normal = equal(X.T @ X @ v, X.T @ y)
    given = Given(normal, invertible(X.T @ X))
    return given.start(v).equals(inverse(X.T @ X) @ X.T @ y, by=normal)


def woodbury():
    A, C, V = matrix("A", d, d), matrix("C", k, k), matrix("V", k, d)
    inner = inverse(C) + V @ inverse(A) @ U
    return (
        Given([invertible(x) for x in (A, C, inner, A + U @ C @ V)])
        .start(inverse(A + U @ C @ V))
        .equals(inverse(A) - inverse(A) @ U @ inverse(inner) @ V @ inverse(A))
    )


def sherman_morrison():
    A = matrix("A", d, d, "invertible")
    divisor = 1 + v.T @ inverse(A) @ u
    return (
        Given(invertible(A + u @ v.T), invertible(divisor))
        .start(inverse(A + u @ v.T))
        .equals(inverse(A) - inverse(A) @ u @ v.T @ inverse(A) / divisor)
    )


def the_gradient_of_the_likelihood_of_probabilistic_pca():
    W = matrix("W", d, k)
    C = let("C", W @ W.T + noise**2 * identity(d))
    return (
        Given()
        .start(gradient(trace(inverse(C) @ S), W))
        .equals(-2 * inverse(C) @ S @ inverse(C) @ W)
    )


def the_inverse_of_its_covariance():
    W = matrix("W", d, k)
    M = let("M", W.T @ W + noise**2 * identity(k))
    return (
        Given()
        .start(inverse(W @ W.T + noise**2 * identity(d)))
        .equals((identity(d) - W @ inverse(M) @ W.T) / noise**2)
    )


def the_error_of_the_best_linear_prediction():
    B = let("B", S @ U @ inverse(U.T @ S @ U))
    miss = identity(d) - B @ U.T
    return (
        Given(invertible(U.T @ S @ U))
        .start(miss @ S @ miss.T)
        .equals(S - S @ U @ inverse(U.T @ S @ U) @ U.T @ S)
    )


def the_lengths_of_a_biplots_arrows():
    return (
        Given()
        .start(V @ (Sigma**2 / (n - 1)) ** 0.5)
        .equals(V @ Sigma / (n - 1) ** 0.5)
        .equals(V @ Sum(l, (sigma[l] ** 2 / (n - 1)) ** 0.5 * unit[l] @ unit[l].T))
    )


unit = columns(identity(r), "e")


def a_first_order_change_in_an_axis():
    E, mu, nu = matrix("E", d, d, "symmetric"), scalar("mu"), scalar("nu")
    nudged = equal(nu * u.T @ v + u.T @ E @ q[1], mu * u.T @ v)
    given = Given(nudged, positive(mu - nu))
    return given.start(u.T @ v).equals(u.T @ E @ q[1] / (mu - nu), by=nudged)


NAMES = [
    name
    for name, value in list(globals().items())
    if getattr(value, "__module__", "") == __name__ and name != "rayleigh"
]
