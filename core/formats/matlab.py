"""MATLAB's `.mat`: one matrix, with every vector of the right length as a further column."""

from pathlib import Path

import numpy as np

from ..errors import InputError, damaged, listed_names, quoted
from ..numbers import Array
from ..progress import stretches
from .cells import BLOCK, Cells, check_size
from .names import named

_KIND = "a MAT file of version 7 or older"


def sheets(path: Path) -> list[str]:
    """The matrices or, if there are none, the vectors."""
    from scipy.io import whosmat

    with damaged(path, _KIND):
        variables = whosmat(path)
    for _, shape, _ in variables:
        check_size(max(shape, default=0), int(np.prod(sorted(shape)[:-1])))
    numeric = {
        name: shape for name, shape, kind in variables if len(shape) == 2 and kind not in ("char", "cell", "struct")
    }
    return [name for name, shape in numeric.items() if min(shape) > 1] or [n for n, s in numeric.items() if max(s) > 1][
        :1
    ]


def read(path: Path, sheet: str | None = None) -> Cells:
    from scipy.io import loadmat

    matrices = sheets(path)
    if not matrices:
        raise InputError(f"{quoted(path.name)} holds no matrix of numbers.")
    if len(matrices) > 1 and not sheet:
        raise InputError(f"There are the matrices {listed_names(matrices)}; name the one to read with --sheet.")
    name = named("matrix", sheet, matrices) if sheet else matrices[0]
    with damaged(path, _KIND):
        variables = {key: _dense(value) for key, value in loadmat(path, squeeze_me=True).items() if key[0] != "_"}
    matrix = variables.pop(name)
    matrix, vectors = matrix.reshape(len(matrix), -1), {key: v for key, v in variables.items() if v.ndim == 1}
    lengths = {len(vector) for vector in vectors.values() if vector.dtype.kind in "biuf"}
    matrix = matrix.T if matrix.shape[1] in lengths and len(matrix) not in lengths else matrix  # a sample a column
    vectors = {key: vector for key, vector in vectors.items() if len(vector) == len(matrix)}
    cells = Cells("row")
    cells.header = [*(f"x{number + 1}" for number in range(matrix.shape[1])), *vectors]
    cells.label = next(iter(vectors)) if len(vectors) == 1 else None
    columns = [*matrix.T, *vectors.values()]
    for part in stretches(len(matrix), 10 * BLOCK):
        cells.add_columns([column[part] for column in columns], np.arange(part.start, part.stop) + 1)
    return cells


def _dense(value: object) -> Array:
    array = value.toarray() if hasattr(value, "toarray") else np.asarray(value)
    return array.astype(str).astype(float) if array.dtype == np.float32 else array  # a single 0.1 is one tenth too
