"""A table of records as a frame for Dask, whose types hold missing values and so never vary."""

from typing import Any

import pandas as pd
import pyarrow as pa
from dask.dataframe.extensions import make_array_nonempty

_DTYPES = {
    pa.bool_(): pd.BooleanDtype(),
    pa.int64(): pd.Int64Dtype(),
    pa.string(): pd.StringDtype(),
}


def frame_of(table: pa.Table) -> pd.DataFrame:
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=lambda it: _ListDtype(it) if pa.types.is_list(it) else _DTYPES.get(it)
    )
    return frame


class _ListDtype(pd.ArrowDtype):
    """Arrow's lists, under a name that pandas can read back.

    pandas saves each column's `str(dtype)` in a Parquet file, and then refuses that of a list.
    """

    def __str__(self) -> str:
        return "object"

    def construct_array_type(self) -> Any:
        return _ListArray


class _ListArray(pd.arrays.ArrowExtensionArray):
    def __init__(self, values: Any) -> None:
        super().__init__(values)
        if pa.types.is_list(values.type):
            self._dtype = _ListDtype(values.type)


make_array_nonempty.register(_ListDtype, lambda it: _ListArray(pa.nulls(2, it.pyarrow_dtype)))
