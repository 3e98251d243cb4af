"""The rules, by their names in the settings."""

from . import ho_kashyap, max_margin, mse, perceptron, relaxation
from .base import Rule

RULES: dict[str, Rule] = {
    "perceptron": perceptron.RULE,
    "relaxation": relaxation.RULE,
    "mse": mse.RULE,
    "ho-kashyap": ho_kashyap.RULE,
    "max-margin": max_margin.RULE,
}
