"""What a picture of the regions cannot show."""

import numpy as np

from ..classifier import Classifier
from ..notation import listed
from ..numbers import Array
from ..schemes.base import Surface
from .blocks import Part, parts


def without_boundary(classifier: Classifier) -> list[tuple[Part, ...]]:
    """Say which surfaces have no boundary, because they are constant, and which coincide."""
    surfaces, bias = classifier.scheme.surfaces, classifier.terms.bias
    few = len(surfaces) <= 10  # among more, floats will do, and coinciding ones are not looked for
    weights = np.array(list(map(classifier.surface, range(len(surfaces))))) if few else classifier.surface_floats
    used = weights != 0
    nonzero, varying = used.any(axis=1), used.any(axis=1, where=np.arange(weights.shape[1]) != bias)
    zero, constant = (
        [f"${surfaces[place].symbol}$" for place in np.flatnonzero(flags).tolist()]
        for flags in (~nonzero, nonzero & ~varying)
    )
    same = _coinciding(surfaces, weights, bias) if few else []
    joint, words = classifier.scheme.joint, []
    if zero and joint:
        words.append(
            "All the scores tie everywhere."
            if len(zero) == len(surfaces)
            else f"On {listed(zero, 4)} the scores tie everywhere."
        )
    elif zero:
        words.append(f"{listed(zero, 4)} {'is' if len(zero) == 1 else 'are'} 0 everywhere: no boundary.")
    if constant:
        reason = "the scores differ by a constant" if joint else "$w$ = 0"
        words.append(f"No boundary for {listed(constant, 4)}: {reason}.")
    return [parts(" ".join([*words, *same[:2]]))] if words or same else []


def _coinciding(surfaces: tuple[Surface, ...], weights: Array, bias: int | None) -> list[str]:
    same, first_with = [], dict[tuple[object, ...], str]()
    for surface, row in zip(surfaces, weights.tolist(), strict=True):
        name = f"${surface.symbol}$"
        leading = next((w for place, w in enumerate(row) if w and place != bias), None)
        if leading and (first := first_with.setdefault(tuple(w / leading for w in row), name)) != name:
            same.append(f"{first} and {name} coincide.")
    return same
