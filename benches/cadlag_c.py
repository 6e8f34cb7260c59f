"""The release build of cadlag through its C API, for the benchmarks."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from common import BUILT, ROOT
from numpy.typing import NDArray

LIBRARY = ctypes.CDLL(str(BUILT / "libcadlag.so"))
HEADER = re.sub(r"/\*.*?\*/", "", (ROOT / "include/cadlag.h").read_text(), flags=re.DOTALL)
SCALARS = {
    "size_t": ctypes.c_size_t,
    "double": ctypes.c_double,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
    "void": None,
}


def c_type(declaration: str) -> Any:
    return ctypes.c_void_p if "*" in declaration else SCALARS[declaration.split()[0]]


@cache
def function(name: str) -> Callable[..., Any]:
    """cadlag_<name>, typed from the header. An error that it returns is raised."""
    found = re.search(rf"^(\w[\w ]*[ *])cadlag_{name}\(([^)]*)\);", HEADER, re.MULTILINE)
    if found is None:
        raise AttributeError(f"the header has no cadlag_{name}")
    export = getattr(LIBRARY, f"cadlag_{name}")
    export.restype = c_type(found[1])
    export.argtypes = [c_type(part) for part in found[2].split(",") if part != "void"]

    def checked(*arguments: Any) -> None:
        if error := export(*arguments):
            raise RuntimeError(ctypes.string_at(function("error_message")(error)).decode())

    return checked if "cadlag_error" in found[1] else export


class Handle:
    """The result of cadlag_<maker>, freed with cadlag_<kind>_free."""

    def __init__(self, kind: str, maker: str, *arguments: Any) -> None:
        self.free, self._as_parameter_ = function(f"{kind}_free"), ctypes.c_void_p()
        function(maker)(*arguments, ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self.free(self._as_parameter_)


def context(threads: int) -> Handle:
    return Handle("context", "context_new", threads)


def events(times: NDArray[Any], offsets: NDArray[Any], end: float, marks: Any = None) -> Handle:
    arrays = times.ctypes, marks if marks is None else marks.ctypes, len(times), offsets.ctypes
    return Handle("events", "events_new", *arrays, len(offsets) - 1, end)


def pack(rows: list[Any], end: float) -> Handle:
    return events(np.concatenate(rows), np.cumsum([0, *map(len, rows)]), end)


def number(name: str, *arguments: Any) -> float:
    out = ctypes.c_double()
    function(name)(*arguments, ctypes.byref(out))
    return out.value
