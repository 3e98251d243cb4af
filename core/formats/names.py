"""Columns and sheets as users name them."""

from collections.abc import Sequence

from ..errors import unknown


def named(kind: str, name: str, names: Sequence[str]) -> str:
    """By its name in any case, or by its number."""
    name = name.strip()
    matches = [known for known in names if known == name] or [known for known in names if known.lower() == name.lower()]
    if matches:
        return matches[0]
    if name.isascii() and name.isdigit() and 1 <= int(name[:9]) <= len(names):
        return names[int(name) - 1]
    raise unknown(kind, name, names)
