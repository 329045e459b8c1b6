"""The one type of every text column: held by Arrow, with NaN for a gap.

Pandas 3 calls it "str", and infers it. In pandas 2 that name turns a gap into the word "nan".
"""

from typing import Literal, cast

import numpy as np
import pandas as pd

if pd.__version__.startswith("2.2."):
    STR = cast(
        "pd.StringDtype[Literal['pyarrow']]", pd.api.types.pandas_dtype("string[pyarrow_numpy]")
    )
else:
    STR = pd.StringDtype("pyarrow", na_value=np.nan)


def with_text_typed(frame: pd.DataFrame) -> pd.DataFrame:
    """Give that type to the columns of Python objects that are all text."""
    objects = frame.columns[frame.dtypes == "object"]
    texts = [name for name in objects if pd.api.types.infer_dtype(frame[name]) == "string"]
    return frame.astype(dict.fromkeys(texts, STR)) if texts else frame
