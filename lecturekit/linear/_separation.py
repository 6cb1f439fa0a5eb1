"""Is there a direction in which some margins grow and none shrinks?

Then the unpenalised loss falls for ever along it, and no finite weights are best.
"""

import numpy as np
from numpy.typing import NDArray

from lecturekit._checks import Floats
from lecturekit.linear._hessian import nonzero, principal_axes, triangle

NOISE = 1e-10


def separated_rows(Z: Floats, w: Floats) -> NDArray[np.bool_]:
    """The objects whose margins grow for ever, found from weights that have long run that way.

    Objects on the wrong side of a candidate direction must lie exactly on the separating plane.
    Pin them there, keep the part of ``w`` that leaves their margins at zero, and look again.
    """
    pinned = Z @ w <= 0
    while pinned.any() and not pinned.all():
        rows = Z[pinned]
        size = nonzero(np.abs(rows).max(axis=0))
        _, axes = principal_axes(triangle(rows / size))
        if len(axes) == len(w):
            return np.zeros_like(pinned)
        direction = w * size - (axes @ (w * size)) @ axes
        margins = Z @ (direction / size)
        noise = NOISE * np.abs(w * size).max() * (abs(Z) @ (1 / size))
        wrong = ~pinned & (margins < -noise)
        if not wrong.any():
            return margins > noise
        pinned |= wrong
    return ~pinned
