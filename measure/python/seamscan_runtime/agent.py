"""The native library that synchronises the device and keeps the clock."""

from __future__ import annotations

import ctypes
import functools
import os


@functools.cache
def library() -> ctypes.CDLL:
    """Load the functions declared in agent/Agent.h."""
    return ctypes.CDLL(os.environ["SEAMSCAN_AGENT"])
