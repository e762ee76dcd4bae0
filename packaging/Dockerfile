# PostgreSQL with game_rules; see docs/installing.md.  Build it from the top of the source:
#
#   docker build -f packaging/Dockerfile -t game_rules .
#   docker build -f packaging/Dockerfile -t game_rules-extension --target extension .

ARG PG_MAJOR=18
ARG BASE=postgres:${PG_MAJOR}-trixie

FROM ${BASE} AS build
ARG PG_MAJOR
USER root

# The headers are those of the base's own server, so that the library needs no newer one.
RUN version=$(dpkg-query --show --showformat='${Version}' "postgresql-$PG_MAJOR") \
	&& apt-get update \
	&& DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
		gcc libc6-dev make "postgresql-server-dev-$PG_MAJOR=$version"

WORKDIR /source
COPY LICENSE Makefile game_rules.control ./
COPY bin bin
COPY clients/python clients/python
COPY packaging/command.in packaging/
COPY sql sql
COPY src src
ENV PG_CONFIG=/usr/lib/postgresql/${PG_MAJOR}/bin/pg_config
RUN make -s -j "$(nproc)" install DESTDIR=/server \
	&& install -D -m 644 LICENSE /server/usr/share/doc/game_rules/copyright \
	&& make -s install DESTDIR=/extension pkglibdir=/lib datadir=/share SCRIPTS= \
	&& install -D -m 644 LICENSE /extension/licenses/game_rules/copyright

# The extension alone, laid out as CloudNativePG mounts it beside PostgreSQL 18 or later.
FROM scratch AS extension
COPY --from=build /extension /

FROM ${BASE} AS server

# What game_rules_sheets needs, and names of zones such as US/Pacific, which Debian 13 keeps in a
# package of their own.  On an older base, the pattern matches nothing.
RUN apt-get update \
	&& DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
		python3-openpyxl python3-psycopg '?exact-name(tzdata-legacy)' \
	&& rm -rf /var/lib/apt/lists/*
COPY --from=build /server/usr /usr
