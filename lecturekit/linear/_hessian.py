"""The Hessian H = Zᵀ·diag(curvatures)·Z + diag(l2), and the exact solution of Hx = b."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats

MAX_HESSIAN = 5000  # the side of the largest Hessian that is ever formed: 200 MB
BLOCK = 2**16  # this many numbers stay in the processor's cache
RANK_TOLERANCE = 1e-11  # columns that agree to this share count as collinear


@dataclass(frozen=True)
class Hessian:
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
