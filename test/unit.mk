# Each test/unit/NAME.c becomes build/unit/NAME, linked with the sources that
# need no server.  test/lib/run-test builds and runs them.

SERVER_FREE = $(call sources,src/rules/*.c src/csv/*.c src/adventure/progression.c)
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# The server's -fwrapv would hide signed overflow from UBSan.
UNIT_CFLAGS = $(filter-out -fwrapv,$(CFLAGS)) -g -O1 $(SANITIZE)

# Without a server, Assert() is assert(), which a packager's NDEBUG would turn off.
UNIT_CPPFLAGS = -DFRONTEND $(CPPFLAGS) -U_FORTIFY_SOURCE -DUSE_ASSERT_CHECKING -UNDEBUG
UNIT_OBJS = $(SERVER_FREE:%.c=build/unit/%.o)
UNIT_PROGRAMS = $(patsubst test/%.c,build/%,$(call sources,test/unit/*.c))
UNIT_LIBS = -lpgcommon -lpgport $(filter -lcrypto -lintl -lm,$(LIBS))

-include $(wildcard build/unit/*/*/*.d)
build/unit/%.o: %.c $(top)test/unit.mk build/flags.stamp
	@mkdir -p $(@D)
	$(CC) $(UNIT_CFLAGS) $(UNIT_CPPFLAGS) -c $< -o $@

$(UNIT_PROGRAMS): build/unit/%: build/unit/test/unit/%.o $(UNIT_OBJS) build/files.stamp
	$(CC) $(UNIT_CFLAGS) $(filter %.o,$^) -L$(pkglibdir) $(LDFLAGS) $(UNIT_LIBS) -o $@
