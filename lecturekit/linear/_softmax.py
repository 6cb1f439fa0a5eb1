"""Several classes: an object has a margin against each rival, and the same solvers apply.

Class k has its own weights and score fₖ. Object i's margin against k is Mᵢₖ = f_yᵢ(xᵢ) − fₖ(xᵢ),
and its loss is −ln softmax = ln(1 + Σ e^−Mᵢₖ), summed over its rivals.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats, Ints
from lecturekit.linear._hessian import Hessian, nonzero
from lecturekit.linear._objective import Objective, Point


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

    @classmethod
    def of(cls, unsigned: Objective, codes: Ints) -> "Softmax":
        K = int(codes.max()) + 1
        Z = Rivals(unsigned.Z, 1.0 * (codes == np.arange(K)[:, None]))
        return cls(Z, unsigned.s, np.tile(unsigned.l1, K), np.tile(unsigned.l2, K))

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
