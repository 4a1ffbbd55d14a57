"""The decorators that `instrument` puts on a seam."""

from __future__ import annotations

import functools
import inspect
import os
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

from seamscan_runtime import modes, watch
from seamscan_runtime.call import Call
from seamscan_runtime.session import Seam, note, request

_COMPILERS = ("numba", "jax", "torch._dynamo", "torch._functorch")
_BARE = "_seamscan_bare"


def _active(seam_id: str) -> Seam | None:
    if "SEAMSCAN_REQUEST" not in os.environ:
        return None
    watch.start()
    return next((seam for seam in request()["seams"] if seam["id"] == seam_id), None)


def inner(seam_id: str) -> Callable[[Any], Any]:
    """Return the decorator that stands beneath the function's own decorators."""

    def decorate(function: Any) -> Any:
        seam = _active(seam_id)
        if seam is not None and seam["inside_decorators"]:
            return _wrap(seam, function)
        setattr(function, _BARE, id(function))
        return function

    return decorate


def outer(seam_id: str) -> Callable[[Any], Any]:
    """Return the decorator that stands above them.

    This is the first choice, since a compiler's decorator must be given the
    function itself.
    """

    def decorate(target: Any) -> Any:
        seam = _active(seam_id)
        if seam is None or seam["inside_decorators"]:
            return target
        if getattr(target, _BARE, None) == id(target):
            # The decorators handed it back as it was, so they have registered
            # it somewhere, and calls through the registry would go unseen.
            note(seam_id, "registered", True)
        return _wrap_any(seam, target)

    return decorate


def _wrap_any(seam: Seam, target: Any) -> Any:
    if isinstance(target, (staticmethod, classmethod)):
        return type(target)(_wrap_any(seam, target.__func__))
    if isinstance(target, property) and target.fset is not None:
        return target.setter(_wrap_any(seam, target.fset))
    if isinstance(target, property):
        return target.getter(_wrap_any(seam, target.fget))
    if isinstance(target, functools.cached_property):
        return functools.cached_property(_wrap_any(seam, target.func))
    if inspect.isfunction(target):
        return _wrap(seam, target)
    if callable(target) and not type(target).__module__.startswith(("warp", "triton")):
        return _Proxy(seam, target)
    return target


@functools.cache
def _state(seam_id: str, _pid: int) -> tuple[modes.Mode, threading.local]:
    seam = _active(seam_id)
    assert seam is not None
    return modes.create(seam), threading.local()


def _wrap(seam: Seam, function: Callable[..., Any]) -> Callable[..., Any]:
    seam_id = seam["id"]

    def observe(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        mode, thread = _state(seam_id, os.getpid())
        if getattr(thread, "inside", False):
            return function(*args, **kwargs)
        if _is_traced(args, kwargs):
            _note_enclosing(seam_id)
            return function(*args, **kwargs)
        thread.inside = True
        try:
            return mode(Call(function, args, kwargs))
        finally:
            thread.inside = False

    @functools.wraps(function)
    def hooked(*args: Any, **kwargs: Any) -> Any:
        if _dynamo_is_tracing():
            traced_seam = seam_id  # noqa: F841 (read by _note_dynamo)
            sys.modules["torch._dynamo.comptime"].comptime(_note_dynamo)
            return function(*args, **kwargs)
        return observe(args, kwargs)

    return hooked


def _dynamo_is_tracing() -> bool:
    return "torch._dynamo.comptime" in sys.modules and bool(
        sys.modules["torch"].compiler.is_compiling()
    )


def _note_dynamo(context: Any) -> None:
    """Runs while torch.compile reads `hooked`, whose locals are then symbolic."""
    _note_enclosing(context.get_local("traced_seam").as_python_constant())


def _is_traced(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether this call only describes work, for JAX or for a CUDA graph."""
    jax, torch = sys.modules.get("jax"), sys.modules.get("torch")
    if jax is not None and any(
        isinstance(leaf, jax.core.Tracer) for leaf in jax.tree_util.tree_leaves((args, kwargs))
    ):
        return True
    return bool(
        torch is not None
        and torch.cuda.is_initialized()
        and torch.cuda.is_current_stream_capturing()
    )


def _note_enclosing(seam_id: str) -> None:
    """Record the project's function that called the compiler now running."""
    root = request()["root"] + os.sep
    enclosing = ""
    beyond_compiler = False
    frame: types.FrameType | None = sys._getframe()
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        file = os.path.realpath(frame.f_code.co_filename)
        if any(module == c or module.startswith(c + ".") for c in _COMPILERS):
            beyond_compiler, enclosing = True, ""
        elif beyond_compiler and not enclosing and file.startswith(root):
            # `co_qualname` came with Python 3.11.
            name = getattr(frame.f_code, "co_qualname", frame.f_code.co_name)
            if "<" not in (name := name.replace(".<locals>", "")):
                enclosing = f"{file[len(root) :]}:{name}"
        frame = frame.f_back
    note(seam_id, "compiled_under", enclosing)


class _Proxy:
    """Stands for a callable object, such as a numba or JAX dispatcher."""

    def __init__(self, seam: Seam, target: Any) -> None:
        self.__seam_id = seam["id"]
        self.__target = target
        self.__hooked = _wrap(seam, target)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__hooked(*args, **kwargs)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None or not hasattr(type(self.__target), "__get__"):
            return self
        return types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        # numba asks for this when it compiles a caller, whose calls we never see.
        if name == "_numba_type_":
            _note_enclosing(self.__seam_id)
        return getattr(self.__target, name)

    def __reduce__(self) -> str:
        return str(self.__target.__qualname__)
