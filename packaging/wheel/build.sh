#!/usr/bin/env bash
# Builds the programs for the wheel. Unlike tools/quickstart, it installs nothing.

set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../../tools/setup.sh"

find_command clang++-22 >/dev/null ||
  die "building needs Clang 22 and the other packages of tools/packages-build.txt"
# pip clones into a new folder each time, which ccache must not take into account.
export CCACHE_BASEDIR=$top
if [[ ! -e $build/build.ninja && ! -e $build/Makefile ]]; then
  configure -DSEAMSCAN_BUILD_TESTS=OFF
fi
compile seamscan-programs
