#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the container's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends bubblewrap ca-certificates curl @PACKAGES@

# Ubuntu 22.04 has Node.js 12, so a newer one comes from its makers.
if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
  release=https://nodejs.org/dist/latest-v22.x
  arch=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  cd "$(mktemp -d)"
  curl -fsSL "$release/SHASUMS256.txt" | grep "linux-$arch.tar.gz" > sums
  archive=$(awk '{ print $2 }' sums)
  curl -fsSLO "$release/$archive"
  sha256sum --check sums
  tar -xzf "$archive" -C /usr/local --strip-components=1
  hash -r
  cd "$OLDPWD"
fi

cd "$(dirname "$0")"
@SET_UP@

# Stops the build if a language, a test framework or a package does not start. It also builds what submissions share.
GRADEWRIGHT_CACHE=/var/cache/gradewright node dist/cli.js doctor
