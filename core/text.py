"""Users' text where there is little room for it."""


def shortened(text: str, most: int, tail: int = 0) -> str:
    """At most so many characters. A `tail` keeps the last few, as names often differ only there."""
    tail = min(tail, most // 3)
    return text if len(text) <= most else text[: most - 1 - tail] + "…" + text[len(text) - tail :]
