# The fuzzers that need no server.  test/fuzz/run builds each with clang, and runs it.

.PHONY: fuzz

FUZZERS = csv consumes

fuzz:
	@set -e; for fuzzer in $(FUZZERS); do $(top)test/fuzz/run $$fuzzer $(FUZZ_OPTIONS); done

build/fuzz_csv: $(call sources,src/csv/*.c)
build/fuzz_consumes: $(call sources,src/rules/consumes.c src/rules/rows.c src/rules/tally.c)
build/fuzz_csv build/fuzz_consumes: build/fuzz_%: test/fuzz/%.c test/fuzz/entry.c build/flags.stamp \
		$(wildcard $(top)src/*/*.h $(top)test/fuzz/*.h)
	$(CC) $(UNIT_CFLAGS) -fsanitize=fuzzer -Wno-ignored-attributes $(UNIT_CPPFLAGS) \
		$(filter %.c,$^) -L$(pkglibdir) $(LDFLAGS) $(UNIT_LIBS) -o $@
