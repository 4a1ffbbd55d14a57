"""Starts the runtime in every interpreter of a measured workload."""

import importlib.machinery
import importlib.util
import os
import sys

from seamscan_runtime import watch


def _run_shadowed() -> None:
    """Run the sitecustomize that this one hides: the environment may rely on it."""
    here = os.path.dirname(os.path.abspath(__file__))
    rest = [entry for entry in sys.path if os.path.abspath(entry) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", rest)
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


watch.start()
_run_shadowed()
