EXTENSION = game_rules
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(EXTENSION).control)

MODULE_big = game_rules
OBJS = $(patsubst %.c,%.o,$(sort $(wildcard src/*.c src/*/*.c)))
DATA_built = build/$(EXTENSION)--$(EXTVERSION).sql
SCRIPTS = $(wildcard bin/*)
EXTRA_CLEAN = build

REGRESS = $(basename $(notdir $(sort $(wildcard sql/*.sql))))
ISOLATION = $(basename $(notdir $(sort $(wildcard test/specs/*.spec))))
ISOLATION_OPTS = --inputdir=test

# Only the SQL-callable functions are exported, as PostgreSQL 16 and later
# arrange by themselves.
PG_CPPFLAGS = -Isrc '-DPGDLLEXPORT=__attribute__((visibility("default")))'
PG_CFLAGS = -fvisibility=hidden

# Nothing here gains from JIT inlining, and the bitcode would require clang.
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

$(OBJS): $(wildcard src/*.h src/*/*.h)

# The install script, in order.  Files of one directory do not depend on each
# other.  The first group runs once; the second can run again in an update.
fragments = $(sort $(wildcard sql/extension/$(1)/*.sql))
SQL_ONCE = sql/extension/schemas.sql $(call fragments,tables) $(call fragments,types)
SQL_AGAIN = sql/extension/internals.sql $(call fragments,views) $(call fragments,functions) \
	build/defaults.sql sql/extension/finish.sql

$(DATA_built): $(SQL_ONCE) $(SQL_AGAIN)
	cat $^ > $@

build/defaults.sql: sql/extension/defaults.sh $(wildcard sql/defaults/*.csv)
	@mkdir -p build
	$(SHELL) $^ > $@

.DELETE_ON_ERROR:
