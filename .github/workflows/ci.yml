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
          fetch-depth: 0 # Some tests build the libraries of earlier releases.
      - name: Own the checkout, so that git trusts it
        run: chown -R root:root .
      - name: Get micromamba, for Ruff, actionlint and other versions of PostgreSQL
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Lint, and run every test
        run: .ci/run

  # As an ordinary user, with a PostgreSQL that is not the system's.
  conda:
    strategy:
      fail-fast: false
      matrix:
        postgresql: [15, 16, 17, 18]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: postgresql
          create-args: postgresql=${{ matrix.postgresql }}
      - run: make demo
      - run: make test TESTS="regress isolation"

  macos:
    strategy:
      fail-fast: false
      matrix:
        postgresql: [15, 18]
    runs-on: macos-latest
    timeout-minutes: 30
    env:
      FORMULA: postgresql@${{ matrix.postgresql }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install PostgreSQL
        run: |
          brew install "$FORMULA"
          echo "$(brew --prefix "$FORMULA")/bin" >>"$GITHUB_PATH"
      - run: make demo
      - run: /usr/bin/python3 -m pip install --user 'psycopg[binary]' openpyxl
      - run: make demo GAME=mmo
      - run: make -j 3 install
      - run: test/with-server make installcheck

  image:
    strategy:
      fail-fast: false
      matrix:
        postgresql: [15, 16, 17, 18]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      PG_MAJOR: ${{ matrix.postgresql }}
      POSTGRES_PASSWORD: for this job alone
      COMPOSE_FILE: packaging/compose.yaml
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker compose build --build-arg "PG_MAJOR=$PG_MAJOR"
      - run: docker compose up --wait
      - run: docker compose exec -T db psql -U postgres game -c "SELECT game_rules.create_character('aria')"
      - name: Load the extension's image into a plain PostgreSQL
        if: matrix.postgresql >= 18
        run: |
          docker build -f packaging/Dockerfile --build-arg PG_MAJOR --target extension --output build/extension .
          chmod a+rx build/extension
          docker run --detach --name plain --env POSTGRES_PASSWORD --volume "$PWD/build/extension:/extension:ro" \
            "postgres:$PG_MAJOR-trixie" -c "extension_control_path=\$system:/extension/share" \
            -c "dynamic_library_path=\$libdir:/extension/lib"
          until docker exec plain pg_isready --host 127.0.0.1; do sleep 1; done
          docker exec plain psql -U postgres -c 'CREATE EXTENSION game_rules; SELECT game_rules.init()'
