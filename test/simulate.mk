# The example games' plans, as a report; see docs/simulating.md.

.PHONY: simulate

# GAME=name plays one of examples/games in place of the shipped game.
simulate:
	@$(top)test/install-packages examples/simulate
	@mkdir -p build
	@$(top)test/with-server $(top)examples/simulate --output build/report.html $(OPTIONS)
