# shellcheck shell=bash
# The set-up that tools/quickstart and tools/check share. Source it.
# All that it prints goes to standard error.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$top/build

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: error: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

# Prints the path of a command. LLVM's go by NAME-22 on Debian, and often by
# NAME alone elsewhere.
find_command() {
  command -v "$1" && return
  [[ $1 == *-22 ]] || return
  local folder
  for folder in /usr/lib/llvm-22/bin "$(llvm-config --bindir 2>/dev/null)"; do
    if [[ -x $folder/${1%-22} && $("$folder/llvm-config" --version 2>&1) == 22.* ]]; then
      echo "$folder/${1%-22}"
      return
    fi
  done
  return 1
}

has_header() {
  local folder config
  config=$(find_command llvm-config-22) || config=true
  if [[ $1 == clang/* || $1 == llvm/* ]]; then
    [[ -e $("$config" --includedir)/$1 ]]
    return
  fi
  for folder in /usr /usr/local ${CONDA_PREFIX:+"$CONDA_PREFIX"}; do
    [[ -e $folder/include/$1 ]] && return
  done
  return 1
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# is_present PACKAGE PROBE: see packages-build.txt.
is_present() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]] && return
  # Debian splits LLVM into packages that no one file tells apart.
  [[ $1 == *22* ]] && is_debian_12 && return 1
  case $2 in
    \<*\>) has_header "${2:1:-1}" ;;
    python:*) python3 -c "import ${2#python:}" 2>/dev/null ;;
    *) find_command "$2" >/dev/null ;;
  esac
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o Dpkg::Use-Pty=0 "$@")
  if ((EUID != 0)); then command=(sudo "${command[@]}"); fi
  "${command[@]}" >/dev/null
}

# install_packages LIST...: installs what the lists name and this machine lacks.
install_packages() {
  local package probe missing=() wanted=()
  while read -r package probe; do
    [[ -z $package || $package == \#* ]] && continue
    if ! is_present "$package" "$probe"; then
      missing+=("$package")
      wanted+=("$(printf '%-28s (on Debian: %s)' "$probe" "$package")")
    fi
  done < <(cat "$@")
  ((${#missing[@]} > 0)) || return 0

  if ! is_debian_12; then
    say "These are missing, and packages are installed for you only on Debian 12:"
    printf '    %s\n' "${wanted[@]}" >&2
    die "install them and run this again"
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    die "there is no sudo; as root, run: apt-get install --no-install-recommends ${missing[*]}"
  fi
  say "Installing with apt: ${missing[*]}"
  # One unreachable source is no reason to stop, if the others have it all.
  apt_get update || true
  apt_get install --yes --no-install-recommends "${missing[@]}" ||
    die "apt could not install these; LLVM 22 needs bookworm-security among its sources"
}

# Prints the folder of a CUDA 13 toolkit: the machine's own, or else NVIDIA's
# wheels, which it installs for this user. PIP is the pip that does so.
cuda_toolkit() {
  local pip=$1 nvcc wheels=${XDG_CACHE_HOME:-$HOME/.cache}/seamscan-build/cuda
  for nvcc in "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" "$(command -v nvcc)"; do
    if [[ -x $nvcc && $("$nvcc" --version) == *'release 13.'* ]]; then
      dirname "$(dirname "$(realpath "$nvcc")")"
      return
    fi
  done
  if ! cmp --silent tools/requirements-cuda.txt "$wheels/requirements.txt"; then
    say "Installing the CUDA toolkit into $wheels"
    "$pip" install --quiet --disable-pip-version-check --no-deps --upgrade \
      --target "$wheels" --requirement tools/requirements-cuda.txt >&2 || return
    # nvcc looks for this link, which a wheel cannot hold.
    ln -sfn lib "$wheels/nvidia/cu13/lib64"
    cp tools/requirements-cuda.txt "$wheels/requirements.txt"
  fi
  echo "$wheels/nvidia/cu13"
}

# configure [CMAKE_ARGUMENT...]: a build folder that exists keeps its generator
# and compilers.
configure() {
  local first=()
  if [[ ! -e $build/CMakeCache.txt ]]; then
    first=(-G Ninja
      "-DCMAKE_C_COMPILER=$(find_command clang-22)"
      "-DCMAKE_CXX_COMPILER=$(find_command clang++-22)")
  fi
  say "Configuring $build"
  cmake -S "$top" -B "$build" --log-level=WARNING "${first[@]}" "$@" >&2
}

# compile TARGET
compile() {
  say "Building $1"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1" >&2
}
