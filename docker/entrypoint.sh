#!/usr/bin/env bash
# Runs `grade`. After `class` it opens the desk too, and the desk listens where the host's browser can reach it.
set -euo pipefail

# A container's first process must collect the processes that a sandbox leaves behind.
if [ $$ = 1 ]; then exec tini -g -- "$0" "$@"; fi

desk=(--host 0.0.0.0 --port 8700 --no-open)
if [ "${1:-}" = review ]; then exec grade review "${desk[@]}" "${@:2}"; fi
if [ "${1:-}" != class ]; then exec grade "$@"; fi

grade "$@"
previous=
for word in "$@"; do
  case "$previous $word" in
    "--out "*) out=$word ;;
    *" --out="*) out=${word#--out=} ;;
    *" --no-sandbox") desk+=(--no-sandbox) ;;
  esac
  previous=$word
done
if [ -n "${out:-}" ]; then exec grade review "$out" "${desk[@]}"; fi
