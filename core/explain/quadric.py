"""The kind of a quadratic discriminant's surface, and how it is read from W̄."""

import numpy as np

from ..geometry.quadric import Quadric
from .blocks import Block, math, text


def explain(quadric: Quadric, symbol: str) -> list[Block]:
    subject = f"${symbol}$" + " = 0" * symbol.startswith("g")
    verdict = "{} gives {}." if quadric.name == "no boundary" else "{} is {}."
    blocks: list[Block] = [
        text(verdict, subject, quadric.name, tone="strong"),
        math("g = xᵀWx + wᵀx + w₀"),
        math("W = {}", quadric.W),
        math("w = {},  w₀ = {}", quadric.w, quadric.w0),
    ]
    values, size = quadric.axes[0], len(quadric.w)
    if quadric.rank < size or quadric.centre is None:
        reason = text("$W̄$ is undefined, because $W$ is singular: its rank is {}, not {}.", quadric.rank, size)
        return [*blocks, reason, text("The eigenvalues of $W$ are {}.", values)]
    blocks += [math("c = −W⁻¹w/2 = {}", quadric.centre), math("wᵀW⁻¹w − 4w₀ = {}", quadric.denominator)]
    if quadric.scaled is None:
        reason = text("$W̄$ is undefined, because that denominator is 0: the centre $c$ lies on the surface.")
        return [*blocks, reason, text("The eigenvalues of $W$ are {}.", values)]
    signs = "all positive" if values.min() > 0 else "all negative" if values.max() < 0 else "of mixed signs"
    blocks += [math("W̄ = W/(wᵀW⁻¹w − 4w₀) = {}", quadric.scaled), text("Its eigenvalues, {}, are {}.", values, signs)]
    if len(semi := 0.5 / np.sqrt(values[values > 0])) > 1:
        blocks.append(text("The semi-axes, $1/(2√λ)$, are {}.", semi))
    elif len(semi):
        blocks.append(text("The semi-axis, $1/(2√λ)$, is {}.", semi[0]))
    return blocks
