"""The table that ``LogisticRegression.summary`` returns."""

from dataclasses import dataclass

import numpy as np

from lecturekit._checks import Floats
from lecturekit._table import Table
from lecturekit.language import _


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
