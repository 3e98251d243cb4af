"""What a picture of the regions cannot show."""

import numpy as np

from ..classifier import Classifier
from ..notation import listed
from .blocks import Part, parts


def without_boundary(classifier: Classifier) -> list[tuple[Part, ...]]:
    """Say which surfaces have no boundary, because they are constant, and which coincide."""
    surfaces, weights, bias = classifier.scheme.surfaces, classifier.surface_floats, classifier.terms.bias
    zero, constant, first_with = list[str](), list[str](), dict[tuple[object, ...], str]()
    same = []
    exactly = len(surfaces) <= 10  # among more, coinciding ones are not looked for
    varying = weights.any(axis=1, where=np.arange(weights.shape[1]) != bias)
    for number in np.flatnonzero(exactly | ~varying).tolist():
        row = (classifier.surface(number) if exactly else weights[number]).tolist()
        name = f"${surfaces[number].symbol}$"
        leading = next((w for place, w in enumerate(row) if w and place != bias), None)
        if leading is None:
            (constant if any(row) else zero).append(name)
        elif exactly and (first := first_with.setdefault(tuple(w / leading for w in row), name)) != name:
            same.append(f"{first} and {name} coincide.")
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
