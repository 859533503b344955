#!/usr/bin/env bash
# Lints the code that is not TypeScript: Ruff for Python, and the compilers' own warnings for Java and C.
set -euo pipefail
cd "$(dirname "$0")/.."

PATH="$PATH:$PWD/.tools/ruff/bin" ruff check --no-cache --line-length 120 --select E,F,W,I,B,ANN harness
PATH="$PATH:$PWD/.tools/ruff/bin" ruff check --no-cache --line-length 120 --select E,F,W examples
java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC scripts/LintJava.java harness fixtures examples scripts
cc -Wall -Wextra -Werror -fsyntax-only harness/languages/c/runtime/*.c
c++ -x c++ -Wall -Wextra -Werror -fsyntax-only harness/languages/c/runtime/{steered,leaks}.h
