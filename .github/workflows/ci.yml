name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The tests want Debian's packages, and the sandbox wants user namespaces.
    container:
      image: node:20-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag gradewright .
      - name: Allow user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Grade a class and open the desk, as the manual says
        run: |
          docker run --detach --name desk --user "$(id -u)" -v "$PWD:/work" -p 127.0.0.1:8700:8700 \
            --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined \
            gradewright class examples/median/class -a examples/median --out graded
          timeout 300 sh -c 'until docker logs desk 2> /dev/null | grep "^http" > address; do sleep 1; done' ||
            { docker logs desk; exit 1; }
          curl --fail --location --silent --output /dev/null "$(cat address)"
          grep '"isolation": "bubblewrap"' graded/results/1001.json
          grep '^1001,.*,40,40,' graded/grades.csv

  make-kits:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: node scripts/setup.mjs
      - name: Make a kit in each language, with a solution beside it
        run: |
          for language in java python javascript; do
            node dist/cli.js init "labs/$language" --language "$language"
            node dist/cli.js kit -a "labs/$language" --out "kits/$language"
            cp -r "labs/$language/solution" "kits/$language-solution"
          done
          tar -czf kits.tgz kits
      - uses: actions/upload-artifact@v4
        with:
          name: kits
          path: kits.tgz

  grade-kits:
    needs: make-kits
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: kits
      - name: The starter fails, and the solution passes
        run: |
          tar -xzf kits.tgz
          for language in java python javascript; do
            (
              cd "kits/$language"
              status=0
              npx --no grade || status=$?
              [ "$status" = 1 ]
              cp "../$language-solution"/* .
              npx --no grade
            )
          done
