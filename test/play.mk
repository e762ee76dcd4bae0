# The example game; see docs/example-app.md.

.PHONY: play

play:
	@$(top)test/play
