# A server with an initialized game in the database "game"; see docs/installing.md.
name: game-rules

services:
  db:
    build:
      context: ..
      dockerfile: packaging/Dockerfile
      args:
        PG_MAJOR: ${PG_MAJOR:-18}
    environment:
      # Up to 17, the image would keep its data in a nameless volume, and not in the one below.
      PGDATA: /var/lib/postgresql/${PG_MAJOR:-18}/docker
      POSTGRES_DB: game
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a password for the role postgres}
    ports:
      - 127.0.0.1:${PGPORT:-5432}:5432
    volumes:
      - data:/var/lib/postgresql
    configs:
      - source: first-start
        target: /docker-entrypoint-initdb.d/game_rules.sql
    healthcheck:
      # The server opens its port only once the first start's SQL has run.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      start_period: 1m

configs:
  # For a game of your own, call init_empty() in place of init().
  first-start:
    content: |
      CREATE EXTENSION game_rules;
      SELECT game_rules.init();

volumes:
  data:
