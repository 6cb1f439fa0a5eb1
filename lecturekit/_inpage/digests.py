"""Tells whether an object has changed, without keeping a copy of it."""

import pickle
import zlib
from collections.abc import ItemsView, KeysView, ValuesView
from types import FunctionType, ModuleType
from typing import Any


def digest(value: Any) -> int | None:
    """A checksum of all that it holds. None if it cannot be looked into, like a generator."""
    total = _Checksum()
    try:
        _Pickler(total, protocol=5).dump(value)
    except Exception:
        return None
    return total.value


class _Checksum:
    value = 0

    def write(self, data: Any) -> None:
        self.value = zlib.crc32(pickle.PickleBuffer(data).raw(), self.value)


class _Pickler(pickle.Pickler):
    """Takes what pickle refuses as its identity and its contents. Nothing reads the result."""

    def reducer_override(self, value: Any) -> Any:
        held: Any
        if isinstance(value, ModuleType):
            held = None
        elif isinstance(value, KeysView | ValuesView | ItemsView):
            held = list(value)
        elif isinstance(value, FunctionType) and _has_no_address(value):
            closed = [cell.cell_contents for cell in value.__closure__ or ()]
            held = [value.__defaults__, value.__kwdefaults__, vars(value), closed]
        elif isinstance(value, type) and _has_no_address(value):
            own = vars(value).items()
            held = [v for name, v in own if name[0] != "_" and not hasattr(v, "__get__")]
        else:
            return NotImplemented
        return int, (id(value),), held


def _has_no_address(value: FunctionType | type) -> bool:
    return value.__module__ == "__main__" or "<" in value.__qualname__
