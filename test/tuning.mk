# The pace of the shipped content, as the bot plays it; see docs/tuning.md.

.PHONY: tuning

tuning:
	@$(top)test/install-packages
	@$(top)test/with-server psql -X -q -v ON_ERROR_STOP=1 -P pager=off \
		-v chart=$(top)docs/tuning.svg -f $(top)test/bot/report.sql
