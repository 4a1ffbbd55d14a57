"""Observes the process as a whole: which copy it imports, and what Warp does."""

from __future__ import annotations

import atexit
import functools
import importlib.util
import os
import sys
import time
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from seamscan_runtime.session import facts, note, request

_LIBRARIES = ("numpy", "scipy", "numba", "torch", "cupy", "jax", "warp")


@functools.cache
def start() -> None:
    """Begin to observe: at start-up, or else when the first hook is set."""
    if "SEAMSCAN_REQUEST" not in os.environ:
        return
    if (warp := sys.modules.get("warp")) is not None:
        _watch_warp(warp)
    sys.meta_path.insert(0, _WarpFinder())
    mode = request()["mode"]
    if mode == "describe":
        atexit.register(_describe_process, sys.argv)
    if mode == "memory":
        atexit.register(_read_allocators)
    if mode in ("count", "memory"):
        # NVIDIA's wheels put CUPTI where the dynamic loader does not look.
        folders = [
            os.path.join(entry, "nvidia", package, "lib")
            for entry in sys.path
            for package in ("cu13", "cuda_cupti")
        ]
        folders += os.environ.get("SEAMSCAN_CUPTI_PATH", "").split(":")
        os.environ["SEAMSCAN_CUPTI_PATH"] = ":".join(filter(os.path.isdir, folders))


def _describe_process(argv: list[str]) -> None:
    versions = {"python": sys.version.split()[0]}
    for name in _LIBRARIES:
        if version := getattr(sys.modules.get(name), "__version__", None):
            versions[name] = str(version)
    facts().process["versions"] = versions
    facts().save()
    for seam in request()["seams"]:
        if other := _other_copy(seam["path"], argv[0] if argv else ""):
            note(seam["id"], "other_copy", other)


def _other_copy(path: str, script: str) -> str | None:
    """Return the file that stood in for the scratch copy's `path`, if one did."""
    root = request()["root"]
    parts = os.path.splitext(path)[0].split("/")
    if parts[-1] == "__init__":
        parts.pop()
    package = len(parts) - 1
    while package > 0 and os.path.exists(os.path.join(root, *parts[:package], "__init__.py")):
        package -= 1
    modules = [sys.modules.get(".".join(parts[i:])) for i in range(package + 1)]
    files = [getattr(module, "__file__", None) for module in modules]
    if os.path.basename(script) == os.path.basename(path):
        files.append(script)
    for file in filter(None, files):
        if os.path.realpath(file) != os.path.realpath(os.path.join(root, path)):
            return str(os.path.realpath(file))
    return None


def _read_allocators() -> None:
    peaks: dict[str, int] = {}
    torch, warp = sys.modules.get("torch"), sys.modules.get("warp")
    if torch is not None and torch.cuda.is_initialized():
        peaks["PyTorch"] = torch.cuda.max_memory_allocated()
    for device in facts().process.get("warp_devices", []):
        if warp is not None and device != "cpu" and warp.is_mempool_enabled(device):
            peaks["Warp"] = warp.get_mempool_used_mem_high(device)
    if peaks:
        facts().process["allocator_peak_bytes"] = peaks
        facts().save()


def _timed(function: Callable[..., Any], key: str) -> Callable[..., Any]:
    """Wrap `function` so that its time is added to the process's fact `key`."""

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        began = time.perf_counter()
        try:
            return function(*args, **kwargs)
        finally:
            known = facts().process
            known[key] = known.get(key, 0.0) + time.perf_counter() - began
            facts().save()

    return wrapper


def _watch_warp(warp: ModuleType) -> None:
    # Warp moved its internals under `_src` in 1.10.
    context = sys.modules.get("warp._src.context") or sys.modules.get("warp.context")
    if context is None:
        return
    facts().process.setdefault("versions", {})["warp"] = str(warp.__version__)
    context.Runtime.__init__ = _timed(context.Runtime.__init__, "warp_init_seconds")
    load = context.Module.load
    timed_load = _timed(load, "warp_load_seconds")
    seen: set[tuple[int, str, str]] = set()

    # Every launch passes through here with the device that it resolved to.
    @functools.wraps(load)
    def watched_load(module: Any, device: Any, *args: Any, **kwargs: Any) -> Any:
        key = (id(module), str(device), str(args))
        if key in seen:
            return load(module, device, *args, **kwargs)
        seen.add(key)
        devices = facts().process.setdefault("warp_devices", [])
        if (alias := warp.get_device(device).alias) not in devices:
            devices.append(alias)
        return timed_load(module, device, *args, **kwargs)

    context.Module.load = watched_load


class _WarpFinder:
    """Times the import of Warp, and starts watching it once it has loaded."""

    def __init__(self) -> None:
        self._searching = False

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "warp" or self._searching:
            return None
        self._searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._searching = False
        if spec is None or spec.loader is None:
            return None
        loader: Any = spec.loader
        execute = _timed(loader.exec_module, "warp_import_seconds")

        def exec_module(module: ModuleType) -> None:
            execute(module)
            _watch_warp(module)

        loader.exec_module = exec_module
        return spec
