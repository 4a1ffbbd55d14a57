"""Stands in for a function, and gives each call to its Warp variant or back to it."""

from __future__ import annotations

import functools
import inspect
import types
import warnings
from collections.abc import Callable
from typing import Any

import warp as wp

from .dtypes import Unsupported
from .memory import Memory, is_tensor
from .session import Session


@functools.cache
def _device(name: str) -> Any:
    # Warp reports each start and compilation on standard output, which is the program's.
    if hasattr(wp, "LOG_WARNING"):
        wp.config.log_level = wp.LOG_WARNING
    else:
        wp.config.quiet = True
    # Asked for no device in particular, Warp would take the CPU when it finds no GPU.
    if name != "cpu" and not wp.is_cuda_available():
        raise Unsupported("there is no CUDA device")
    return wp.get_device(name)


class Switch:
    def __init__(
        self, kernels: Any, host: Callable[..., Any], device: str, arrays: list[str], present: Any
    ) -> None:
        """`arrays` names the parameters that `host` treats as NumPy arrays."""
        functools.update_wrapper(self, present, updated=())
        self._kernels = kernels
        self._host = host
        self._device = device
        self._arrays = arrays
        self._present = present
        self._signature = inspect.signature(host)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        memory = None
        try:
            memory = Memory(_device(self._device), [*arguments, *keywords.values()])
            gpu = Session(self._kernels, memory, numba=hasattr(self._present, "py_func"))
            bound = self._signature.bind(gpu, *arguments, **keywords)
            for name, value in bound.arguments.items():
                if is_tensor(value) and name in self._arrays:
                    bound.arguments[name] = memory.shadow(value)
            return memory.finish(self._host(*bound.args, **bound.kwargs))
        except Exception as error:
            if memory and memory.committed:
                memory.finish(None)
                raise
            reason = str(error) if isinstance(error, Unsupported) else repr(error)
        finally:
            if memory:
                memory.close()
        # Nothing has changed yet. If the fault is the caller's, this raises it again.
        result = self._present(*arguments, **keywords)
        warnings.warn(f"the present code ran, not the Warp variant: {reason}", stacklevel=2)
        return result

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        # Through this, compiled code that calls the function finds the present one.
        return getattr(self._present, name)

    def __reduce__(self) -> str:
        return str(self._present.__qualname__)
