"""The experiments that ship with Linsep."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"

# By file name; the window opens on the first.
EXAMPLES = {
    "separable-pair": "A separable pair",
    "exercise-b": "Exercise B: the pseudoinverse",
    "three-classes": "Three classes with ambiguous regions",
    "exercise-a": "Exercise A: three given functions",
    "two-weights": "Weight space with two weights",
    "outlier": "An outlier that pulls MSE",
    "xor": "XOR",
    "xor-product": "XOR with x₁x₂: the saddle",
    "parabola": "A line lifted to a parabola",
    "ring": "A ring",
    "ellipse": "An ellipse",
    "hyperbola": "A hyperbola",
    "moons": "Two moons",
    "iris": "Iris flowers: the petals",
    "iris-all": "Iris flowers: all four features",
}


def example_path(name: str) -> Path:
    return RESOURCES / "examples" / f"{name}.linsep"
