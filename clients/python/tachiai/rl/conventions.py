"""What both environments do to suit the training libraries."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.games.reading import shown


class _Seats(list[int]):
    """A list that NumPy stores as one object, since Tianshou cannot stack lists of two lengths."""

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if dtype is not None and np.dtype(dtype) != object:
            return np.array([*self], dtype)
        cell = np.empty((), object)
        cell[()] = self
        return cell


def info_of(result: Json | None) -> Json:
    """Has the same keys at every step, and no None: Tianshou takes either gap for a NaN."""
    result = result or {"winners": [], "reason": "unfinished"}
    return {"result": result | {"winners": _Seats(result["winners"])}}


def refuse_options(options: Json | None) -> None:
    """`reset` has no options. The one named `options` is what PettingZoo's `api_test` sends."""
    for name in options or ():
        if name != "options":
            advice = "Give a seed to `reset`, and a ruleset to `tachiai.env`."
            raise InvalidInput("options", f"There is no option {shown(name)}. {advice}")
