#!/usr/bin/env bash
# Turns a fresh Debian 13 into the image. It runs as root, from a copy of the project.
set -euo pipefail
cd "$(dirname "$0")/.."

export DEBIAN_FRONTEND=noninteractive
# The JDK's package fails to install where a slim image has no folder for its manual.
mkdir -p /usr/share/man/man1
apt-get update -qq
apt-get install -y -qq --no-install-recommends \
  bubblewrap ca-certificates nodejs npm tini \
  default-jdk-headless junit4 junit5 checkstyle \
  python3 python3-pytest pycodestyle \
  gcc g++ libc6-dev make libcatch2-dev doctest-dev libgtest-dev clang-format > /dev/null

npm ci --include=dev --ignore-scripts --no-audit --no-fund
npm install --global --no-audit --no-fund "./$(npm pack --silent | tail -n 1)"
install docker/entrypoint.sh /usr/local/bin/grade-in-container
useradd --create-home grader

rm -rf node_modules dist ./*.tgz /root/.npm /var/lib/apt/lists/*
