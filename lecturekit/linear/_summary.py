"""Reading a fitted model: weights, odds ratios and standard errors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats
from lecturekit._table import Table
from lecturekit.language import _
from lecturekit.linear._hessian import nonzero, principal_axes
from lecturekit.linear._objective import Objective, Point
from lecturekit.linear._scaling import Units


@dataclass(frozen=True, repr=False, eq=False)
class Summary:
    """A model's weights, intercept first. It shows as a table."""

    features: list[str]
    weights: Floats
    std_errors: Floats | None

    @property
    def names(self) -> list[str]:
        return [_("intercept"), *self.features]

    @property
    def odds_ratios(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.weights)

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()

    def _table(self) -> Table:
        columns = {_("weight"): self.weights, _("odds ratio"): self.odds_ratios}
        caption = ""
        if self.std_errors is not None:
            columns[_("standard error")] = self.std_errors
            if np.isinf(self.std_errors).any():
                caption = _("An infinite standard error: the data do not determine that weight.")
            if np.isnan(self.std_errors).any():
                caption = _("There are no standard errors, because the fit did not converge.")
        rows = [
            [name, *(f"{column[j]:.4g}" for column in columns.values())]
            for j, name in enumerate(self.names)
        ]
        return Table([_("feature"), *columns], rows, caption)


def standard_errors(
    objective: Objective, optimum: Point, units: Units, separated: NDArray[np.bool_]
) -> Floats:
    """The roots of the diagonal of H⁻¹; infinite for a weight that the data leave open."""
    # A separated object is on its way to an infinite margin, where it has no curvature.
    root = objective.hessian(np.where(separated, np.inf, optimum.margins)).root()
    size = nonzero(np.linalg.norm(root, axis=0))
    lengths, axes = principal_axes(root / size)
    # Up to a factor, each of the user's weights is a row of this matrix times the solver's weights.
    readings = np.eye(len(size))
    readings[0, 1:] = -units.centre / units.scale
    readings /= size
    along = readings @ axes.T
    errors = np.linalg.norm(along / lengths, axis=1) / np.sqrt(units.total)
    unexplained = np.linalg.norm(readings - along @ axes, axis=1)
    errors[unexplained > 1e-8 * np.linalg.norm(readings, axis=1)] = np.inf
    if not objective.Z[:, 0].any():
        errors[0] = 0  # there is no intercept: it is fixed at zero
    with np.errstate(over="ignore"):
        return errors / np.append(1, units.scale)
