# Every supported version of PostgreSQL; see docs/testing.md.

.PHONY: test-versions

test-versions:
	@$(top)test/versions/run $(PG_CONFIGS)
