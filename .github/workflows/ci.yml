name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      # Debian 12 with a newer Node.js than its own.  .ci/run installs the rest.
      image: node:20-bookworm
      # A killed server can restart only once its processes are reaped, and
      # PostgreSQL and Chromium need more shared memory than the default.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Own the checkout, so that git trusts it
        run: chown -R root:root .
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
