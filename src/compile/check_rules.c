/*
 * check_rules.c
 *		Finding what stands in the way of a publish.
 *
 * Rules that cannot be compiled never go live.  A problem of design may be live
 * already, since checks grow stricter from release to release, and it must not
 * hold up an unrelated fix.  So where published rules have the same problem, it
 * is only a warning.
 *
 * Players can stock up for a change that is scheduled, so such rules are also searched
 * for loops together with the versions that come before them.  A change that takes effect
 * at once is not: whatever was bought is bought, and a refusal would only hold up the fix.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "compile/check_loops.h"
#include "compile/check_rules.h"
#include "compile/compile.h"
#include "compile/loot_means.h"
#include "pg/clock.h"
#include "pg/compat.h"

/* The problems of published rules, which are looked for only if the new rules have any. */
typedef struct KnownProblems
{
	Precedents precedents;
	const List *unchecked;  /* of documents */
	List *identities;       /* sorted */
	const List *uncompiled; /* of documents */
	List *versions;
	int64 now;
} KnownProblems;

/* What a message says after a colon is detail, such as figures, which other edits may move. */
static char *
identity_of(const Problem *problem)
{
	const char *detail = strstr(problem->message, ": ");
	size_t length =
		detail != NULL ? (size_t) (detail - problem->message) : strlen(problem->message);

	return psprintf("%s\n%s\n%s\n%.*s", problem->sheet, problem->row ? problem->row : "",
					problem->column ? problem->column : "", (int) length, problem->message);
}

static int
compare_identities(const void *a, const void *b)
{
	return strcmp(lfirst((const ListCell *) a), lfirst((const ListCell *) b));
}

static void
learn_problems(KnownProblems *known, Jsonb *document)
{
	MemoryContext caller = MemoryContextSwitchTo(AllocSetContextCreate(
		CurrentMemoryContext, "game_rules published rules", ALLOCSET_DEFAULT_SIZES));
	Compiler compiler = compile_document(document, false);
	MemoryContext scratch;
	ListCell *cell;

	compiler.now = known->now;
	if (compiler.problems == NIL)
	{
		check_sheets(&compiler);
		check_loops(&compiler, NULL);
	}

	scratch = MemoryContextSwitchTo(caller);
	foreach(cell, compiler.problems)
		known->identities = lappend(known->identities, identity_of(lfirst(cell)));
	MemoryContextDelete(scratch);

	if (known->identities != NIL)
		qsort(known->identities->elements, list_length(known->identities), sizeof(ListCell),
			  compare_identities);
}

static bool
is_known(Precedents *precedents, const Problem *problem)
{
	KnownProblems *known = (KnownProblems *) precedents;
	ListCell wanted = {.ptr_value = identity_of(problem)};

	CHECK_FOR_INTERRUPTS();
	while (known->identities == NIL ||
		   bsearch(&wanted, known->identities->elements, list_length(known->identities),
				   sizeof(ListCell), compare_identities) == NULL)
	{
		if (known->unchecked == NIL)
			return false;
		learn_problems(known, linitial(known->unchecked));
		known->unchecked = list_copy_tail(known->unchecked, 1);
	}
	return true;
}

/* The LootMeans of each */
static List *
compile_versions(const List *documents, int64 now)
{
	List *versions = NIL;

	foreach_ptr(Jsonb, document, documents)
	{
		Compiler compiler = compile_document(document, false);

		if (compiler.problems == NIL)
			versions = lappend(versions, new_loot_means(compiler.rules, now));
	}
	return versions;
}

static const List *
published_versions(Precedents *precedents)
{
	KnownProblems *known = (KnownProblems *) precedents;

	known->versions = list_concat(known->versions, compile_versions(known->uncompiled, known->now));
	known->uncompiled = NIL;
	return known->versions;
}

/* Turn the known problems into warnings, apart from the first few, which are not of design. */
static void
excuse_known(Compiler *compiler, int unusable, KnownProblems *known)
{
	List *problems = compiler->problems;
	ListCell *cell;

	compiler->problems = NIL;
	foreach(cell, problems)
	{
		if (foreach_current_index(cell) >= unusable && is_known(&known->precedents, lfirst(cell)))
			compiler->warnings = lappend(compiler->warnings, lfirst(cell));
		else
			compiler->problems = lappend(compiler->problems, lfirst(cell));
	}
}

/*
 * Compile a document for its problems and its warnings, given the published documents that it
 * builds on.  "meanwhile" has those that are live until it is.  If they have just taken the place
 * of others, it is the loops of those "replaced" that are excused.
 */
Compiler
check_rules(Jsonb *document, const List *published, const List *meanwhile, const List *replaced)
{
	Compiler compiler = compile_document(document, true);
	int unusable = list_length(compiler.problems);
	KnownProblems known = {{is_known, published_versions},
						   published,
						   .uncompiled = replaced    ? replaced
										 : meanwhile ? meanwhile
													 : published};

	compiler.now = known.now = read_clock();
	check_sheets(&compiler);
	excuse_known(&compiler, unusable, &known);
	if (compiler.problems == NIL)
	{
		check_loops(&compiler, &known.precedents);
		excuse_known(&compiler, 0, &known);
	}
	if (compiler.problems == NIL && meanwhile != NIL)
		check_loops_between(&compiler, &known.precedents,
							replaced ? compile_versions(meanwhile, known.now)
									 : published_versions(&known.precedents));
	return compiler;
}
