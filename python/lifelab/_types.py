"""The stubs' type aliases for parameters that take several kinds of argument."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias

Pair: TypeAlias = Sequence[SupportsIndex]
Cells: TypeAlias = Iterable[Pair] | str  # including a World, a Board, a name and RLE text
Lines: TypeAlias = SupportsIndex | slice
BoardIndex: TypeAlias = tuple[Lines, Lines] | Lines | tuple[int, int, int]  # or a BoardCell
Worlds: TypeAlias = Iterable[Any]  # of worlds, boards, sets of cells or arrays
Several: TypeAlias = Sequence[Any] | Mapping[Any, Any]  # worlds to compare, or labels and worlds
Rules: TypeAlias = Iterable[Any]  # of rules, their text or their indices
Color: TypeAlias = str | Sequence[SupportsIndex]
Colors: TypeAlias = Mapping[str, Color | Sequence[Color]]
WindowLike: TypeAlias = Sequence[SupportsIndex] | tuple[range, range]
Buffer: TypeAlias = bytes | bytearray | memoryview
Path: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes]
Progress: TypeAlias = bool | Callable[[int, int], object]

Axis: TypeAlias = Literal["x", "y"]
Engine: TypeAlias = Literal["auto", "reference", "dense", "tiles", "hashlife", "streamlife", "gpu"]
Format: TypeAlias = Literal["rle", "cells", "life105", "life106", "mc", "pbm", "csv"]
Measure: TypeAlias = Literal["population", "changed"]
Packing: TypeAlias = Literal["bytes", "bits"]
ShipSymmetry: TypeAlias = Literal["none", "odd", "even", "gutter"]
Theme: TypeAlias = Literal["light", "dark", "accessible"]
View: TypeAlias = Literal["cells", "neighbors", "diff", "age", "trail"]
