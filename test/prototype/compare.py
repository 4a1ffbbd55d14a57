"""Runs generated variants against their originals.

Usage: compare.py SEAMSCAN MODULE.py FOLDER [FUNCTION...]

The module's `cases(rng)` yields a function's name and its arguments. The variant must
give the same results and leave the same arguments, and must not fall back. After the
arguments, a dict may give `fallback`, a part of the warning that is expected instead,
`rtol` where sums change their order, and `tensors` to pass arrays on the device.

Warp's CPU device is the default, which checks the translator and measures nothing.
"""

import copy
import importlib.util
import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import warp as wp

DEVICE = os.environ.setdefault("SEAMSCAN_WARP", "cpu")


def load(path, name):
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def patched(seamscan, source, folder, function):
    """Return a copy of the module with the function's patch applied."""
    tree = folder / function
    if not os.environ.get("KEEP_PATCHED"):
        shutil.rmtree(tree, ignore_errors=True)
        tree.mkdir(parents=True)
        shutil.copy(source, tree)
        command = [seamscan, "prototype", f"{source.name}:{function}", ".", "--no-cache"]
        patch = subprocess.run(command, cwd=tree, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["git", "apply", "--whitespace=error"], cwd=tree, check=True, input=patch)
    return load(tree / source.name, f"patched_{function.replace('.', '_')}")


def call(module, function, arguments):
    owner, _, method = function.rpartition(".")
    if not owner:
        return getattr(module, function)(*arguments), arguments
    instance = getattr(module, owner)(*arguments)
    return getattr(instance, method)(), vars(instance)


def check_same(found, expected, rtol):
    if isinstance(found, wp.array):
        found = found.numpy()
    if isinstance(expected, dict):
        assert found.keys() == expected.keys()
        check_same(list(found.values()), list(expected.values()), rtol)
    elif isinstance(expected, (tuple, list)):
        for pair in zip(found, expected, strict=True):
            check_same(*pair, rtol)
    elif rtol and np.asarray(expected).dtype.kind == "f":
        np.testing.assert_allclose(found, expected, rtol=rtol, atol=rtol, strict=True)
    else:
        np.testing.assert_array_equal(found, expected, strict=True)


def compare(original, variant, function, arguments, fallback=None, rtol=0, tensors=False):
    expected = call(original, function, copy.deepcopy(arguments))
    if tensors:
        arguments = [
            wp.array(a, dtype=wp.dtype_from_numpy(a.dtype), device=DEVICE)
            if isinstance(a, np.ndarray)
            else a
            for a in arguments
        ]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = call(variant, function, arguments)
    reasons = [str(w.message) for w in caught if "Warp variant" in str(w.message)]
    assert [fallback in r for r in reasons] == [True] if fallback else not reasons, reasons
    if tensors and isinstance(expected[0], np.ndarray):
        assert isinstance(found[0], wp.array)
    check_same(found, expected, rtol)


def main(seamscan, source, folder, *only):
    np.seterr(all="ignore")
    original = load(source, "original")
    variants, failed, count = {}, 0, 0
    for function, arguments, *options in original.cases(np.random.default_rng(8)):
        if only and function not in only:
            continue
        count += 1
        try:
            if function not in variants:
                variants[function] = patched(seamscan, Path(source), Path(folder), function)
            compare(original, variants[function], function, arguments, **dict(*options))
        except Exception as error:
            failed += 1
            print(f"case {count}, {function}: {type(error).__name__}: {error}", flush=True)
    print(f"{count - failed} of {count} cases agree, in {len(variants)} functions")
    return 1 if failed or not count else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
