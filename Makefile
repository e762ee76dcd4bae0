# The source directory, which differs from the current one in a VPATH build.
top := $(filter-out ./,$(dir $(lastword $(MAKEFILE_LIST))))
sources = $(patsubst $(top)%,%,$(sort $(wildcard $(addprefix $(top),$(1)))))

EXTENSION = game_rules
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(top)$(EXTENSION).control)

MODULE_big = game_rules
OBJS = $(patsubst %.c,%.o,$(call sources,src/*.c src/*/*.c))
INSTALL_SQL = build/$(EXTENSION)--$(EXTVERSION).sql
DELTAS := $(call sources,sql/extension/updates/*/*.sql)
RELEASES := $(sort $(patsubst sql/extension/updates/%/,%,$(dir $(DELTAS))))
UPDATE_SQL = $(RELEASES:%=build/$(EXTENSION)--%--$(EXTVERSION).sql)
DATA_built = $(INSTALL_SQL) $(UPDATE_SQL)
ROUTER_SQL = $(sort $(wildcard $(top)sql/router/*.sql))
DATA_built += $(if $(ROUTER_SQL),build/game_rules_router.sql)
SCRIPTS := $(call sources,bin/*)
PYTHON_FILES := $(if $(SCRIPTS),$(call sources,$(addprefix clients/python/game_rules/,*.py */*.py */*.json)))
PYTHON_COMMANDS = build/game_rules_report build/game_rules_sheets
SCRIPTS_built := $(if $(PYTHON_FILES),$(PYTHON_COMMANDS))
EXTRA_CLEAN = build $(OBJS:.o=.d)

REGRESS := $(basename $(notdir $(call sources,sql/*.sql)))
REGRESS_OPTS = --encoding=UTF8 --no-locale
ISOLATION := $(basename $(notdir $(call sources,test/specs/*.spec)))
ISOLATION_OPTS = --encoding=UTF8 --no-locale --inputdir=$(top)test

# Only the SQL-callable functions are exported, as PostgreSQL 16 and later
# arrange by themselves.
PG_CPPFLAGS = -I$(top)src '-DPGDLLEXPORT=__attribute__((visibility("default")))' -MMD -MP
PG_CFLAGS = -fvisibility=hidden

# Nothing here gains from JIT inlining, and the bitcode would require clang.
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))
ifdef PGXS
# Another compiler than the server's may lack some of its warnings, and a header of its builder's.
ifeq ($(origin CC),command line)
ifneq ($(origin CFLAGS),command line)
override CFLAGS := -Wall $(filter-out -W%,$(shell $(PG_CONFIG) --cflags)) $(COPT) \
	-idirafter $(top)packaging/include
endif
endif
include $(PGXS)

# PGXS would look for each command under the directory of its source.
uninstall: SCRIPTS := $(notdir $(SCRIPTS))
uninstall: SCRIPTS_built := $(notdir $(SCRIPTS_built))

install: install-python
uninstall: uninstall-python
else
all install installcheck uninstall:
	$(error $(PG_CONFIG) leads to no PGXS: install PostgreSQL's server headers, or set PG_CONFIG)
clean:
	rm -rf $(EXTRA_CLEAN) $(OBJS) $(MODULE_big).so
endif

# A VPATH build takes sources from the source directory, but never objects.
override srcdir := $(or $(top:/=),.)
override VPATH =
vpath %.c $(srcdir)
vpath %.control $(srcdir)

# The install script, in order.  Files of one directory do not depend on each
# other.  The first group runs once; the second can run again in an update.
fragments = $(foreach name,$(1),$(sort $(wildcard $(top)sql/extension/$(name).sql)))
SQL_ONCE = $(call fragments,schemas) build/sheets_install.sql $(call fragments,tables/* types/*)
SQL_AGAIN = $(call fragments,internals views/* functions/*) build/defaults.sql \
	$(call fragments,finish)
SHEETS = $(sort $(wildcard $(top)sql/defaults/*.csv))

# Like cat, but a limit's name, such as @MAX_PARTY@, becomes its number.
LIMITS = $(top)sql/extension/limits.awk $(top)src/rules/quotas.h $(top)src/rules/left_out.h
JOIN_SQL = awk -f $(LIMITS)

$(INSTALL_SQL): $(SQL_ONCE) $(SQL_AGAIN) $(LIMITS) build/files.stamp
	$(JOIN_SQL) $(SQL_ONCE) $(SQL_AGAIN) > $@

# Each old version goes straight to this one, since SQL_AGAIN fits only the
# newest tables: the sheets, its own deltas by name, those of later versions, and
# SQL_AGAIN.
releases_since = $(shell printf '%s\n' $(RELEASES) | sort -V | sed -n '/^$(1)$$/,$$p')
deltas_since = $(call fragments,$(patsubst %,updates/%/*,$(call releases_since,$(1))))

$(UPDATE_SQL): build/$(EXTENSION)--%--$(EXTVERSION).sql: $(call fragments,update updates/*/*) \
		build/sheets_update.sql $(SQL_AGAIN) $(LIMITS) build/files.stamp
	$(JOIN_SQL) $(call fragments,update) build/sheets_update.sql \
		$(call deltas_since,$*) $(SQL_AGAIN) > $@

# What game_rules_cluster runs in a router's database.
build/game_rules_router.sql: $(ROUTER_SQL) $(LIMITS) build/files.stamp
	$(JOIN_SQL) $(ROUTER_SQL) > $@

# What follows from the declarations of the sheets; see docs/development/sheets.md.
DECLARATIONS = $(call fragments,columns sheets/*)

build/declarations.sql: $(DECLARATIONS) $(LIMITS) build/files.stamp
	$(JOIN_SQL) $(DECLARATIONS) > $@

build/sheets_%.sql: $(top)sql/extension/sheets.awk build/declarations.sql
	awk -v make=$* -f $^ > $@

build/columns.h: $(top)sql/extension/sheets.awk build/declarations.sql
	awk -v make=header -f $^ > $@

$(filter src/compile/% src/adventure/%,$(OBJS)): build/columns.h

build/version.h: $(top)$(EXTENSION).control build/flags.stamp
	echo '#define LIBRARY_VERSION "$(EXTVERSION)"' > $@

src/pg/version.o: build/version.h

build/defaults.sql: $(top)sql/extension/defaults.sh $(SHEETS) build/files.stamp
	$(SHELL) $< $(SHEETS) > $@

# The compiler lists each object's headers (-MMD).
-include $(OBJS:.o=.d)
$(OBJS): build/flags.stamp
$(shlib): build/files.stamp

# A stamp changes with its text, so that another server, other flags or a
# removed file cause a rebuild.
build/flags.stamp: export STAMP := $(VERSION) $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
build/files.stamp: export STAMP := $(OBJS) $(ROUTER_SQL) $(SQL_ONCE) $(SQL_AGAIN) $(SHEETS) \
	$(DELTAS) $(DECLARATIONS)
build/python.stamp: export STAMP = $(SHEETS_PYTHON) $(python_package) $(bindir)
build/flags.stamp build/files.stamp build/python.stamp: FORCE
	@mkdir -p build $(sort $(dir $(OBJS)))
	@echo "$$STAMP" | cmp -s - $@ || echo "$$STAMP" > $@

# These commands start the Python package, of which the installation has its own copy.
SHEETS_PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
python_package = $(datadir)/game_rules_python

$(PYTHON_COMMANDS): build/game_rules_%: $(top)packaging/command.in build/python.stamp
	sed -e 's|@command@|$*|' \
		-e 's|@python@|$(SHEETS_PYTHON)|; s|@package@|$(python_package)|; s|@bindir@|$(bindir)|' $< > $@

install-python:
	@for file in $(PYTHON_FILES:clients/python/%=%); do \
		$(MKDIR_P) '$(DESTDIR)$(python_package)'/$${file%/*} && \
		$(INSTALL_DATA) $(top)clients/python/$$file '$(DESTDIR)$(python_package)'/$$file || exit; \
	done

uninstall-python:
	rm -rf '$(DESTDIR)$(python_package)'

# Packages, left in build/; see docs/installing.md.
dist deb:
	@PG_CONFIG='$(PG_CONFIG)' $(top)packaging/$@

.PHONY: dist deb install-python uninstall-python FORCE
.DELETE_ON_ERROR:

include $(sort $(wildcard $(top)test/*.mk))
