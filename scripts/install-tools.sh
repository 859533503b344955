#!/usr/bin/env bash
# Installs the programs that the tests need and this machine lacks. It never asks for a password.
set -euo pipefail
cd "$(dirname "$0")/.."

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
if [ "${#missing[@]}" -gt 0 ]; then
  if [ "$(id -u)" = 0 ] && command -v apt-get > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libc6-dev "${missing[@]}" > /dev/null
  else
    echo "Some tests will fail until you run: sudo apt install ${missing[*]}"
  fi
fi

[ "${1:-}" = --full ] || exit 0

if ! command -v ruff > /dev/null && [ ! -x .tools/ruff/bin/ruff ] && command -v micromamba > /dev/null; then
  micromamba create --quiet --yes --prefix "$PWD/.tools/ruff" --channel conda-forge ruff
fi

# Debian 12 has only JDK 17, so the newer ones come from conda-forge.
for version in 21 25; do
  given="JAVA_HOME_${version}_X64"
  if [ -n "${!given:-}" ] || [ -x ".tools/jdk$version/bin/javac" ]; then continue; fi
  if command -v micromamba > /dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/.tools/jdk$version" --channel conda-forge "openjdk=$version"
  else
    echo "The test on JDK $version will fail until you install micromamba, or set $given to such a JDK."
  fi
done

# The Windows builds, for Wine to run.
if [ ! -f .tools/windows/node.exe ] && command -v micromamba > /dev/null; then
  micromamba create --quiet --yes --prefix "$PWD/.tools/windows" --platform win-64 --channel conda-forge \
    nodejs=22 openjdk=21 python=3.12
fi
