"""Least squares, in floats or exactly. Nothing here inverts a matrix that may be singular."""

from fractions import Fraction
from functools import cached_property, partial
from math import lcm
from typing import Any

import numpy as np

from . import helper
from .numbers import Array, fractions, is_exact, is_rounding
from .progress import report

_NOISE = 1e-13  # singular values and projections below this share of the largest are rounding error
_LONG_SOLVE = 20_000_000  # products, or about 20 ms, all of which scipy spends holding the interpreter
_divided = np.frompyfunc(Fraction, 2, 1)


def product(left: Array, right: Array) -> Any:
    """`left @ right`; for Fractions by way of whole numbers, which is many times faster."""
    if not is_exact(left):
        return left @ right
    (left, left_scale), (right, right_scale) = _cleared(left), _cleared(right)
    return _divided(left @ right, left_scale * right_scale)


def _cleared(values: Array) -> tuple[Array, int]:
    """Whole numbers, and by what they must be divided."""
    ratios = [value.as_integer_ratio() for value in values.flat]
    scale = lcm(*{bottom for _, bottom in ratios})
    return np.array([top * (scale // bottom) for top, bottom in ratios], dtype=object).reshape(values.shape), scale


def symmetric_pseudoinverse(matrix: Array) -> tuple[Array, int]:
    """The exact pseudoinverse of a positive semidefinite matrix, and its rank."""
    (whole, scale), size = _cleared(matrix), len(matrix)
    rows, independent, last = np.hstack([whole, np.eye(size, dtype=object)]), [], 1
    for column in range(size):  # Bareiss's elimination, whose divisions leave no remainder
        if pivot := rows[column, column]:  # in such a matrix, a zero here means a dependent column
            for row in (*rows[:column], *rows[column + 1 :]):
                report()
                row[:] = (row * pivot - row[column] * rows[column]) // last
            last = pivot
            independent.append(column)
    if len(independent) == size:
        return _divided(rows[:, size:] * scale, last), size
    if not independent:
        return matrix, 0
    basis = matrix[:, independent]
    inverse, rank = symmetric_pseudoinverse(product(basis.T, product(matrix, basis)))
    return product(basis, product(inverse, basis.T)), rank


class LeastSquares:
    """Solves `rows @ a ≈ b` for the shortest best `a`, that is, applies the pseudoinverse of `rows`."""

    def __init__(self, rows: Array) -> None:
        self.rows = rows
        if is_exact(rows):
            self._wide = len(rows) < rows.shape[1]  # then Y† = Yᵀ(YYᵀ)† has far shorter numbers on the way
            gram = product(rows, rows.T) if self._wide else product(rows.T, rows)
            self._inverse, self.rank = symmetric_pseudoinverse(gram)
            return
        # Equal column lengths keep a small column from being mistaken for rounding error.
        gram = rows.T @ rows if len(rows) > 20 * rows.shape[1] else None
        lengths = np.sqrt(np.einsum("ij,ij->j", rows, rows) if gram is None else gram.diagonal())
        lengths[lengths == 0] = 1
        self._lengths = lengths
        # The left singular vectors are `_basis @ _mix`.
        if gram is None or not (found := _well_conditioned(gram / np.outer(lengths, lengths))):
            self._basis, singular, right = np.linalg.svd(rows / lengths, full_matrices=False)
            self.rank = int(np.count_nonzero(singular > _NOISE * singular[0]))
            self._mix = np.eye(len(singular), self.rank)
        else:
            singular, right = found
            self._basis, self._mix, self.rank = rows, (right / lengths).T / singular, len(singular)
        self._singular, self._right = singular[: self.rank], right[: self.rank] * lengths
        self._undo = (right / lengths).T if self.rank == len(lengths) else _shortest_inverse(self._right, lengths)

    def solve(self, b: Array) -> Array:
        if not is_exact(self.rows):
            return self._without_noise(self._from_coordinates(self._coordinates(b)))
        first, second = (self._inverse, self.rows.T) if self._wide else (self.rows.T, self._inverse)
        return product(second, product(first, b))

    def explained(self, b: Array) -> float:
        """By how much the best fit lowers ‖b‖²."""
        fitted = product(self.rows, self.solve(b)) if is_exact(self.rows) else self._coordinates(b)
        return float((fitted * fitted).sum())

    def condensed(self, b: Array) -> tuple[Array, Array]:
        """A square system whose squared error differs from that of `rows @ a ≈ b` by a constant."""
        square = np.eye(len(self._lengths), self.rank)
        return square * self._singular @ self._right, square @ self._coordinates(b)

    def pseudoinverse(self, columns: slice | Array = slice(None)) -> Array:
        if is_exact(self.rows):
            return self.solve(np.eye(len(self.rows), dtype=object)[:, columns])
        return self._from_coordinates((self._basis[columns] @ self._mix).T)

    @cached_property
    def gram_inverse(self) -> Array:
        """(YᵀY)†, which is the inverse when the rank is full."""
        if is_exact(self.rows) and not self._wide:
            return self._inverse
        half = self.pseudoinverse() if is_exact(self.rows) else self._from_coordinates(np.eye(self.rank))
        return product(half, half.T)

    def _coordinates(self, b: Array) -> Array:
        coordinates = self._mix.T @ (self._basis.T @ b)
        coordinates[np.abs(coordinates) < 0.1 * _NOISE * np.vdot(b, b) ** 0.5] = 0  # or noise would define a line
        return coordinates

    def _without_noise(self, a: Array) -> Array:
        """With zero for a weight that is rounding error both beside the others and in the fit."""
        among_weights, in_fit = (is_rounding(each, np.abs(each).max(axis=0)) for each in (a, (a.T * self._lengths).T))
        return np.where(among_weights & in_fit, 0, a)

    def _from_coordinates(self, coordinates: Array) -> Array:
        return self._undo @ (coordinates.T / self._singular).T


def _shortest_inverse(rows: Array, lengths: Array) -> Array:
    """The pseudoinverse of independent rows. Taking the longest columns first keeps the digits of the short ones."""
    order, inverse = np.argsort(-lengths, kind="stable"), np.empty(rows.shape[::-1])
    q, r = np.linalg.qr(rows.T[order])
    inverse[order] = np.linalg.solve(r, q.T).T
    return inverse


def _well_conditioned(gram: Array) -> tuple[Array, Array] | None:
    """A tall matrix's singular values and right vectors, far quicker than by SVD, if that costs at most four digits."""
    values, vectors = np.linalg.eigh(gram)
    return (np.sqrt(values), vectors.T) if values[0] > 1e-4 * values[-1] else None


def nonnegative_least_squares(matrix: Array, b: Array) -> Array:
    """The best `u ≥ 0` for `matrix @ u ≈ b`."""
    if not is_exact(matrix):
        from scipy.optimize import nnls

        solve = partial(nnls, matrix, b, maxiter=100 * matrix.shape[1])
        return (helper.run(solve) if matrix.size * min(matrix.shape) > _LONG_SOLVE else solve())[0]
    # Lawson and Hanson's method, which no library offers for Fractions.
    u = fractions(np.zeros(matrix.shape[1]))
    while (slopes := product(matrix.T, b - product(matrix, u))).max() > 0:
        free = u > 0
        free[slopes.argmax()] = True
        while True:
            best = u * 0
            best[free] = LeastSquares(matrix[:, free]).solve(b)
            blocked = free & (best <= 0)
            if not blocked.any():
                break
            u = u + (u[blocked] / (u[blocked] - best[blocked])).min() * (best - u)
            free &= u > 0
        u = best
    return u
