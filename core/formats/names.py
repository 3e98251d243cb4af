"""Columns and sheets as users name them."""

from collections.abc import Sequence

from ..errors import InputError, listed_names, quoted, unknown


def named(kind: str, name: str, names: Sequence[str]) -> str:
    """By its name in any case, or by its number."""
    name = name.strip()
    matches = [known for known in names if known == name] or [known for known in names if known.lower() == name.lower()]
    if matches:
        return matches[0]
    if name.isascii() and name.isdigit() and 1 <= int(name[:9]) <= len(names):
        return names[int(name) - 1]
    raise unknown(kind, name, names)


def matching(features: Sequence[str], names: Sequence[str]) -> list[str] | None:
    """The columns that bear the features' names, in any case; None if they are to be taken in order."""
    known = {name.lower(): name for name in names} | {name: name for name in names}
    found = [known.get(name, known.get(name.lower())) for name in features]
    return None if None in found else [name for name in found if name is not None]


def check_order(features: Sequence[str], names: Sequence[str]) -> None:
    """Taken in order, no column may stand for one feature while it bears another's name."""
    lowered = {feature.lower() for feature in features}
    for feature, name in zip(features, names, strict=False):
        if name.lower() in lowered and name.lower() != feature.lower():
            raise InputError(
                f"The column {quoted(name)} would be read as {quoted(feature)}; name them {listed_names(features)}."
            )
