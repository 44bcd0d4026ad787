"""The variables of a MATLAB file as rows of cells."""

from __future__ import annotations

import io
import math
import warnings
from typing import Any

import numpy as np
from scipy import sparse

from locopt.core.errors import InputError, check_size, suggestion
from locopt.core.scores import Array
from locopt.readers.files import EVERY, MOST_CELLS, choices

SIGNATURE = b"MATLAB "


def _variables(content: bytes, label: str) -> dict[str, Any]:
    from scipy.io import matlab

    if content.startswith(b"MATLAB 7.3"):
        raise InputError(f"{label} is in MATLAB's HDF5 format. Save it with save('{label}', '-v7').")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # A table, a string or any other object is kept in a form that only MATLAB can read.
            if b"MCOS" not in content and not any(content[116:124].strip(b" \0")):
                shapes = [shape for _, shape, _ in matlab.whosmat(io.BytesIO(content))]
                check_size(f"{label}, cells", sum(map(math.prod, shapes)), MOST_CELLS)
            variables = matlab.loadmat(io.BytesIO(content))
    except InputError:
        raise
    except Exception as error:  # SciPy has no one class for a damaged file
        raise InputError(f"{label}: the MATLAB file is damaged ({error}).") from None
    return {name: value for name, value in variables.items() if not name.startswith("__")}


def _cell(value: Any) -> Any:
    """One element of a cell array or of a struct array."""
    while isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, np.ndarray):
        return " ".join(map(str, value.flat))
    return value.strip() if isinstance(value, str) else value


def _as_cells(array: Any, label: str) -> Array:
    """A two-dimensional array of plain numbers and texts."""
    check_size(f"{label}, cells", math.prod(array.shape), MOST_CELLS)
    array = array.toarray() if sparse.issparse(array) else array
    if array.ndim > 2 or array.dtype.kind not in "biufUO":
        raise InputError(f"{label} is no table: it needs rows and columns of real numbers or texts.")
    array = array.reshape(len(array), -1) if array.size else array.reshape(0, 0)
    return np.frompyfunc(_cell, 1, 1)(array) if array.dtype.kind in "UO" else array.astype(float)


def _side_by_side(arrays: dict[str, Any], label: str) -> list[list[Any]]:
    """One table with a header. A vector is a column, and the columns of a matrix `xy` are `xy1`, `xy2`."""
    columns = {}
    for name, array in arrays.items():
        table = _as_cells(array, f"{label}, {name}")
        if 1 in table.shape:
            columns[name] = table.ravel().tolist()
        else:
            columns |= {f"{name}{index}": column.tolist() for index, column in enumerate(table.T, 1)}
    if len(set(map(len, columns.values()))) != 1:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in list(columns.items())[:8])
        raise InputError(f"{label}: the columns differ in length ({lengths}).")
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def _rows(array: Any, label: str) -> list[list[Any]]:
    if not array.dtype.names:
        return _as_cells(array, label).tolist()
    fields = {name: array[name].item() if array.size == 1 else array[name] for name in array.dtype.names}
    return _side_by_side(fields, label)


def read_matlab(content: bytes, label: str, wanted: str | None) -> tuple[list[list[Any]], list[str]]:
    """The rows of the wanted variable or of the file's one table, and the variables that are not read."""
    from scipy.io.matlab import MatlabOpaque

    variables = _variables(content, label)
    objects = [name for name, value in variables.items() if isinstance(value, MatlabOpaque)]
    if objects and (wanted not in variables or wanted in objects):
        raise InputError(
            f"{label} holds a MATLAB table, string or other object, which only MATLAB can read. "
            "Write it with writetable(T, 'data.xlsx')."
        )
    arrays = {name: value for name, value in variables.items() if value.size > 1 or value.dtype.names}
    lengths = {max(array.shape) if min(array.shape) == 1 else array.shape[0] for array in arrays.values()}
    aligned = len(lengths) == 1 and not any(array.dtype.names for array in arrays.values())
    all_vectors = all(array.ndim == 1 or 1 in array.shape for array in arrays.values())
    if not arrays:
        raise InputError(f"{label} holds no array.")
    if wanted is None and len(arrays) == 1:
        wanted = next(iter(arrays))
    if wanted == EVERY or (wanted is None and aligned and all_vectors):
        return _side_by_side(arrays, label), [name for name in variables if name not in arrays]
    if wanted is None:
        together = f' For all of them side by side, say sheet = "{EVERY}".' if aligned else ""
        raise InputError(f"{label} holds several arrays. {choices(list(arrays))}{together}")
    if wanted not in variables:
        raise InputError(f"{label} has no variable {wanted!r}. {suggestion(wanted, variables)}")
    return _rows(variables[wanted], f"{label}, {wanted}"), [name for name in variables if name != wanted]
