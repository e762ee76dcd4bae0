# The container images, which take too long for "make test-all"; see docs/development/testing.md.

.PHONY: test-images

test-images:
	@$(top)test/images/run
