"""Prints what this interpreter can do with Warp, one `KEY VALUE` on a line."""

import importlib
import sys
import tempfile


def _say(key: str, value: object) -> None:
    print(f"seamscan:{key}", " ".join(str(value).split()), flush=True)


def main() -> None:
    recent = sys.hexversion >= 0x030A0000
    _say("python" if recent else "old", sys.version.split()[0])
    if not recent:
        return
    try:
        warp = importlib.import_module("warp")
        _say("warp", warp.__version__)
    except (ImportError, AttributeError) as error:
        _say("import-error", error)
        return
    try:
        warp.init()
    except OSError as error:
        # Making the cache folder is the only writing that initialisation does.
        _say("cache-error" if error.filename else "init-error", error)
        return
    device = warp.get_device()
    _say("cuda" if device.is_cuda else "cpu", f"{device.alias} ({device.name})")
    try:
        with tempfile.TemporaryFile(dir=warp.config.kernel_cache_dir):
            _say("cache", warp.config.kernel_cache_dir)
    except OSError as error:
        _say("cache-error", error)


if __name__ == "__main__":
    main()
