# Targets for developers; see docs/testing.md.  They work before PostgreSQL or a
# compiler is installed, so the work is done by scripts and not by PGXS.

export PG_CONFIG

.PHONY: demo psql bench

demo:
	@$(top)test/demo

psql:
	@$(top)test/demo --prompt

bench:
	@$(top)test/install-packages test/bench/run
	@$(top)test/bench/run
