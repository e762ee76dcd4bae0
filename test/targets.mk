# Targets for developers; see docs/development/testing.md.  They work before
# PostgreSQL or a compiler is installed, so the work is done by scripts and not by PGXS.

export PG_CONFIG

.PHONY: demo psql test test-all sanitize soak lint format bench

# GAME=name plays one of examples/games in place of the shipped game.
demo:
	@$(top)test/demo

psql:
	@$(top)test/demo --prompt

run_tests = $(top)test/install-packages test/run && $(top)test/run

test:
	@$(run_tests) $(TESTS)

test-all:
	@$(run_tests) quick slow

sanitize:
	@export TEST_SANITIZE=1; $(run_tests) $(or $(TESTS),regress isolation pgtap)

soak:
	@export TEST_SOAK=1; $(run_tests) $(or $(TESTS),server)

lint:
	@$(top)test/lint $(FILES)

format:
	@$(top)test/lint --format $(FILES)

bench:
	@$(top)test/install-packages test/bench/run
	@$(top)test/bench/run
