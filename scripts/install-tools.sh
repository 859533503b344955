#!/usr/bin/env bash
# Installs the programs that the tests need and this machine lacks. It never asks for a password.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(realpath -m .tools)

# Takes a folder of .tools, a file that shows it to be there already, and conda-forge's packages for it.
from_conda() {
  local name=$1 proof=$2
  shift 2
  if [ -e "$tools/$name/$proof" ]; then return; fi
  if command -v micromamba > /dev/null; then
    micromamba create --quiet --yes --prefix "$tools/$name" --channel conda-forge "$@"
  else
    echo "The tests that need .tools/$name will fail until you install micromamba and run this again."
  fi
}

# One at a time, since two that unpack the same package spoil micromamba's cache.
install_toolchains() {
  command -v ruff > /dev/null || from_conda ruff bin/ruff ruff

  # Debian 12 has only JDK 17, Python 3.11 and gcc 12.
  for version in 21 25; do
    given="JAVA_HOME_${version}_X64"
    [ -n "${!given:-}" ] || from_conda "jdk$version" bin/javac "openjdk=$version"
  done
  # Bare, like the Python of Gradescope's image.
  from_conda python-old bin/python3 python=3.10
  from_conda python-old-pytest bin/pytest python=3.10 pytest
  from_conda python-new bin/python3 python=3.15 numpy=2 pytest
  # In one folder, as they share their linker, headers and libraries.
  from_conda compilers bin/clang++ gcc=15 gxx=15 clang=20 clangxx=20 compiler-rt=20

  # The Windows builds, for Wine to run.
  from_conda windows node.exe --platform win-64 nodejs=22 openjdk=21 python=3.12
}

# This goes on while apt works.
if [ "${1:-}" = --full ]; then install_toolchains; fi &
toolchains=$!

declare -A package_of=(
  [javac]=openjdk-17-jdk-headless [bwrap]=bubblewrap [chromium]=chromium [python3]=python3 [cc]=gcc [c++]=g++
  [git]=git [unzip]=unzip [checkstyle]=checkstyle [pycodestyle]=pycodestyle [clang-format]=clang-format
)
[ "${1:-}" = --full ] && package_of[wine]="wine wine64" package_of[firefox-esr]=firefox-esr
missing=()
for command in "${!package_of[@]}"; do
  command -v "$command" > /dev/null || read -ra missing <<< "${missing[*]} ${package_of[$command]}"
done
[ -f /usr/share/java/junit4.jar ] || missing+=(junit4)
[ -f /usr/share/java/junit-platform-console-standalone.jar ] || missing+=(junit5)
[ -d /usr/lib/python3/dist-packages/pytest ] || missing+=(python3-pytest)
/usr/bin/python3 -c 'import tkinter' 2> /dev/null || missing+=(python3-tk)
[ -d /usr/include/catch2 ] || missing+=(catch2)
[ -d /usr/include/doctest ] || missing+=(doctest-dev)
[ -d /usr/include/gtest ] || missing+=(libgtest-dev)
if [ "${#missing[@]}" -gt 0 ]; then
  if [ "$(id -u)" = 0 ] && command -v apt-get > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libc6-dev "${missing[@]}" > /dev/null
  else
    echo "Some tests will fail until you run: sudo apt install ${missing[*]}"
  fi
fi

# A version manager's Python takes several times as long to start, and the tests start thousands.
mkdir -p "$tools/system"
if [ -x /usr/bin/python3 ]; then ln -sf /usr/bin/python3 "$tools/system/python3"; fi

wait "$toolchains"
