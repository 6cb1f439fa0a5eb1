"""The function that the solvers minimise, and its derivatives: for two classes, then for more."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats
from lecturekit.plain.logistic import shrink

EPSILON = float(np.finfo(float).eps)
MAX_HESSIAN = 5000  # the side of the largest Hessian that is ever formed: 200 MB
BLOCK = 2**16  # this many numbers stay in the processor's cache
RANK_TOLERANCE = 1e-11  # columns that agree to this share count as collinear


class Point(NamedTuple):
    """Weights, with everything about them that costs a pass over the data."""

    w: Floats
    margins: Floats
    pulls: Floats  # s·σ(−M): how fast each object's loss falls as its margin grows
    value: float

    def no_worse_than(self, other: "Point") -> bool:
        """Near the optimum two values differ by rounding alone."""
        return self.value <= other.value * (1 + 16 * EPSILON)


@dataclass(frozen=True)
class Objective:
    """Σ sᵢ·ln(1 + e^−Mᵢ) + Σ l1ⱼ·|wⱼ| + ½ Σ l2ⱼ·wⱼ², with the margins M = Zw."""

    Z: Floats  # row i is yᵢ·(1, xᵢ), so that w[0] is the intercept
    s: Floats  # the objects' weights
    l1: Floats
    l2: Floats

    @property
    def penalised(self) -> bool:
        return bool(self.l1.any() or self.l2.any())

    @property
    def rows(self) -> Floats:
        """A row for each object: (1, xᵢ), perhaps with a sign."""
        return self.Z

    def by_class(self, w: Floats) -> Floats:
        """With several classes, the last axis is cut into a row of weights for each."""
        width = self.rows.shape[1]
        return w if w.shape[-1] == width else w.reshape(*w.shape[:-1], -1, width)

    def at(self, w: Floats, margins: Floats | None = None) -> Point:
        if margins is None:
            margins = self.Z @ w
        losses, pulls = self.losses(margins)
        value = self.s @ losses + (self.l2 * w) @ w / 2 + self.l1 @ np.abs(w)
        return Point(w, margins, pulls, float(value))

    def losses(self, margins: Floats) -> tuple[Floats, Floats]:
        """The losses and the pulls, sharing an exponential that cannot overflow."""
        tail = np.exp(-np.abs(margins))
        losses = np.log1p(tail) - np.minimum(margins, 0)
        # σ(−M) is 1 / (1 + tail) where M < 0, and tail / (1 + tail) elsewhere.
        # The maximum is that choice, and faster than np.where.
        return losses, np.maximum(tail, margins < 0) * self.s / (1 + tail)

    def start(self) -> Point:
        """At w = 0 every probability is ½, and every loss is ln 2."""
        n, d = self.Z.shape
        return Point(np.zeros(d), np.zeros(n), self.s / 2, float(self.s.sum() * np.log(2)))

    def gradient(self, point: Point) -> Floats:
        """The gradient of all but the L1 term, which has none at zero."""
        return self.l2 * point.w - point.pulls @ self.Z

    def hessian(self, margins: Floats) -> "Hessian":
        tail = np.exp(-np.abs(margins))
        curvatures = self.s * tail / (1 + tail) ** 2  # s·σ(M)·σ(−M)
        return Hessian(self.Z, curvatures, self.l2)

    @cached_property
    def moments(self) -> tuple[Floats, Floats]:
        """Each feature's mean and variance, if s sums to 1. The constant one is not centred."""
        means = np.append(0, (self.s * self.rows[:, 0]) @ self.rows[:, 1:])
        squares = np.einsum("i,ij,ij->j", self.s, self.rows, self.rows)
        return means, np.maximum(squares - means**2, 1e-8 * squares)

    def slopes(self, w: Floats, gradient: Floats) -> Floats:
        """The gradient with the L1 term, which holds a zero weight against a pull of up to l1."""
        return np.where(w == 0, shrink(gradient, self.l1), gradient + self.l1 * np.sign(w))


# The second derivatives


@dataclass(frozen=True)
class Hessian:
    """H = Zᵀ·diag(curvatures)·Z + diag(l2)."""

    Z: Floats
    curvatures: Floats
    l2: Floats

    def part(self, columns: NDArray[np.bool_]) -> Floats:
        """The matrix for some of the weights."""
        if columns.all():
            return self.matrix
        return Hessian(self.Z[:, columns], self.curvatures, self.l2[columns]).matrix

    def total_curvature(self) -> float:
        return float(self.curvatures.sum())

    def times(self, x: Floats) -> Floats:
        """Hx, without forming H."""
        return (self.curvatures * (self.Z @ x)) @ self.Z + self.l2 * x

    def diagonal(self) -> Floats:
        return np.einsum("i,ij,ij->j", self.curvatures, self.Z, self.Z) + self.l2

    @cached_property
    def matrix(self) -> Floats:
        H = np.diag(self.l2)
        roots = np.sqrt(self.curvatures)[:, None]
        rows = max(BLOCK // len(H), len(H))
        for start in range(0, len(roots), rows):
            block = roots[start : start + rows] * self.Z[start : start + rows]
            H += block.T @ block
        return H

    def root(self) -> Floats:
        """A matrix R with RᵀR = H. It keeps the digits that forming H would lose."""
        R = triangle(np.sqrt(self.curvatures)[:, None] * self.Z)
        return np.vstack([R, np.diag(np.sqrt(self.l2))]) if self.l2.any() else R

    def solve(self, b: Floats) -> Floats:
        """H⁻¹b. Where collinear columns allow many answers, the shortest."""
        # An L2 penalty keeps H far from singular, once the intercept has some curvature too.
        if min(self.l2[1:].min(), self.matrix[0, 0]) > 1e-11 * self.matrix.max():
            return np.asarray(np.linalg.solve(self.matrix, b), float)
        H, size = scaled(self.matrix)
        if _well_conditioned(H):
            return np.linalg.solve(H, b / size) / size
        lengths, axes = principal_axes(self.root() / size)
        return (axes @ (b / size) / lengths**2) @ axes / size


def scaled(matrix: Floats) -> tuple[Floats, Floats]:
    """Hᵢⱼ / (sizeᵢ·sizeⱼ), and the sizes that put ones on its diagonal."""
    size = nonzero(np.sqrt(matrix.diagonal()))
    H = matrix / size / size[:, None]
    np.fill_diagonal(H, 1)
    return H, size


def triangle(A: Floats) -> Floats:
    """A small matrix R with RᵀR = AᵀA: the R of the QR decomposition."""
    return np.asarray(np.linalg.qr(A, mode="r"))


def principal_axes(A: Floats) -> tuple[Floats, Floats]:
    """The singular values of A that are more than rounding noise, and their axes as rows."""
    _, lengths, axes = np.linalg.svd(A, full_matrices=False)
    real = lengths > RANK_TOLERANCE * lengths[0]
    return lengths[real], axes[real]


def nonzero(sizes: Floats) -> Floats:
    """Sizes to divide by: a column of zeros is left as it is."""
    return np.where(sizes > 0, sizes, 1)


def _well_conditioned(H: Floats) -> bool:
    """Each pivot is the share of a column that the earlier columns do not explain."""
    try:
        return bool(np.linalg.cholesky(H).diagonal().min() > 1e-4)
    except np.linalg.LinAlgError:
        return False


# Several classes. Class k has its own weights and score fₖ. Object i's margin against k is
# Mᵢₖ = f_yᵢ(xᵢ) − fₖ(xᵢ), and its loss is −ln softmax = ln(1 + Σ e^−Mᵢₖ), summed over its rivals.


@dataclass(frozen=True)
class Rivals:
    """The matrix Z of the margins M = Zw, which is too large to write out.

    Row (k, i) has xᵢ at the weights of i's own class and −xᵢ at those of class k.
    """

    X: Floats  # with the constant feature
    own: Floats  # shape (K, N): 1 at each object's class, else 0
    sign: int = -1

    __array_ufunc__ = None  # so that NumPy leaves `pulls @ Z` to us

    def __matmul__(self, w: Floats) -> Floats:
        scores = w.reshape(len(self.own), -1) @ self.X.T
        return (np.einsum("ki,ki->i", self.own, scores) + self.sign * scores).ravel()

    def __rmatmul__(self, pulls: Floats) -> Floats:
        pulls = pulls.reshape(self.own.shape)
        return ((self.own * pulls.sum(axis=0) + self.sign * pulls) @ self.X).ravel()

    def __abs__(self) -> "Rivals":
        return Rivals(np.abs(self.X), self.own, +1)

    def __getitem__(self, rows: NDArray[np.bool_]) -> Floats:
        k, i = np.nonzero(rows.reshape(self.own.shape))
        signs = self.own.T[i] - np.eye(len(self.own))[k]
        rivals = np.asarray(signs.any(axis=1))
        rivals[0] = True  # a row of zeros says nothing, but leave at least one row
        return (signs[rivals, :, None] * self.X[i[rivals], None, :]).reshape(rivals.sum(), -1)


@dataclass(frozen=True)
class Softmax(Objective):
    """``w`` holds the first class's intercept and weights, then the second's, and so on."""

    Z: Any  # Rivals, which acts as the matrix

    @property
    def rows(self) -> Floats:
        return self.Z.X

    def losses(self, margins: Floats) -> tuple[Floats, Floats]:
        powers, worst = self._powers(margins)
        powers *= 1 - self.Z.own
        excess = powers.sum(axis=0) + np.expm1(worst)  # the sum of all K powers, less 1
        powers *= self.s / (1 + excess)
        return np.log1p(excess) - worst, powers.ravel()

    def start(self) -> Point:
        return self.at(np.zeros(len(self.l2)))

    def hessian(self, margins: Floats) -> Hessian:
        powers, _ = self._powers(margins)
        return SoftmaxHessian(self.rows, self.s, self.l2, powers / powers.sum(axis=0), self.l1)

    def _powers(self, margins: Floats) -> tuple[Floats, Floats]:
        """e^−M over each object's largest, so that none overflows; and its worst margin."""
        margins = margins.reshape(self.Z.own.shape)
        worst = margins.min(axis=0)
        return np.exp(worst - margins), worst


@dataclass(frozen=True)
class SoftmaxHessian(Hessian):
    """Σ sᵢ·(diag Pᵢ − PᵢPᵢᵀ) ⊗ xᵢxᵢᵀ + diag(l2). Here ``Z`` is X and ``curvatures`` is s."""

    P: Floats  # the probabilities, shape (K, N)
    l1: Floats

    def times(self, x: Floats) -> Floats:
        change = x.reshape(len(self.P), -1) @ self.Z.T
        change -= np.einsum("ki,ki->i", self.P, change)
        change *= self._weighted
        return (change @ self.Z).ravel() + self.l2 * x

    def diagonal(self) -> Floats:
        return ((self._weighted * (1 - self.P)) @ self.Z**2).ravel() + self.l2

    def total_curvature(self) -> float:
        return float((self._weighted * (1 - self.P)).sum() / (len(self.P) - 1))

    @cached_property
    def matrix(self) -> Floats:
        K, d = len(self.P), self.Z.shape[1]
        H = np.zeros((K, d, K, d))
        for a, b in combinations(range(K), 2):  # each pair of classes bends as two classes do
            block = Hessian(self.Z, self._weighted[a] * self.P[b], np.zeros(d)).matrix
            H[a, :, b] = H[b, :, a] = -block
            H[a, :, a] += block
            H[b, :, b] += block
        # Adding one number to a weight in every class changes no probability. Unless L1 has a
        # preference, bend that direction too, so that the weights' sum over classes stays at 0.
        for j in np.flatnonzero(self.l1[:d] == 0):
            H[:, j, :, j] += H[:, j, :, j].diagonal().min() / K
        return H.reshape(K * d, K * d) + np.diag(self.l2)

    def part(self, columns: NDArray[np.bool_]) -> Floats:
        return self.matrix[np.ix_(columns, columns)]

    def root(self) -> Floats:
        size = nonzero(np.sqrt(self.matrix.diagonal()))
        values, axes = np.linalg.eigh(self.matrix / size / size[:, None])
        return np.sqrt(np.where(values > 1e-14 * values[-1], values, 0))[:, None] * axes.T * size

    @cached_property
    def _weighted(self) -> Floats:
        return self.curvatures * self.P
