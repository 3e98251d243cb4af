"""The controls, explanations and tables around the canvas."""
