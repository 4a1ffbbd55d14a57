"""The lit suite: every `*.test` file below this folder. See docs/contributing.md."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import lit.formats

if TYPE_CHECKING:
    # lit defines both before it runs this file.
    config: Any = None
    lit_config: Any = None

if not hasattr(config, "seamscan_build"):
    lit_config.fatal("name the test by its path in the build folder: build/test/...")

build = Path(config.seamscan_build)
tests = Path(__file__).parent

config.name = "seamscan"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

# tools/check makes this environment, with the packages of tools/requirements.txt.
environment = build / "venv" / "bin"
python = environment / "python" if environment.is_dir() else Path(sys.executable)

config.substitutions += [
    ("%seamscan", shlex.quote(str(build / "bin" / "seamscan"))),
    ("%python", shlex.quote(str(python))),
    ("%{build}", shlex.quote(str(build))),
    ("%{source}", shlex.quote(str(tests.parent))),
    # `%seamscan PATH --format json | %{brief}` validates a report, and prints a line a finding.
    ("%{brief}", shlex.join([str(python), str(tests / "brief.py")])),
    # Samples that many tests share.
    ("%{lower-cxx}", shlex.quote(str(build / "test" / "bin" / "lower-cxx"))),
    ("%{inputs}", shlex.quote(str(tests / "Inputs"))),
    # `%{exits} 2 COMMAND` passes only if COMMAND exits with status 2.
    ("%{exits}", shlex.quote(str(tests / "exits"))),
]

# FileCheck, not, count and split-file come with LLVM.
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_tools, str(environment), os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
# Otherwise the root of every scanned sample would be this repository's.
config.environment["GIT_CEILING_DIRECTORIES"] = os.pathsep.join(
    [config.test_source_root, config.test_exec_root]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
# A folder for pictures of the HTML reports.
config.environment["SCREENSHOTS"] = os.environ.get("SCREENSHOTS", "")

# Root may read and write any file, unless it gives up that right.
unprivileged = "setpriv --bounding-set=-dac_override,-dac_read_search" if os.geteuid() == 0 else ""
if subprocess.run(f"{unprivileged} true", shell=True, capture_output=True).returncode == 0:
    config.available_features.add("permissions")
config.substitutions.append(("%{unprivileged}", unprivileged))

if config.nvcc:
    config.available_features.add("nvcc")
    config.substitutions.append(("%{nvcc}", shlex.quote(config.nvcc)))

if config.sanitized:
    config.available_features.add("sanitizers")
    config.environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "")
