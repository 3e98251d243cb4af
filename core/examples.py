"""The experiments that ship with Linsep."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"

# By file name; the window opens on the first.
EXAMPLES = {
    "separable-pair": "A separable pair",
    "exercise-b": "Exercise B: the pseudoinverse",
    "three-classes": "Three classes with ambiguous regions",
    "xor": "XOR",
    "iris": "Iris flowers",
}


def example_path(name: str) -> Path:
    return RESOURCES / "examples" / f"{name}.linsep"
