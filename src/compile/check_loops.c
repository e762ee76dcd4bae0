/*
 * check_loops.c
 *		Reporting ways to buy, craft, roll and sell that end with more than they began with.
 *
 * Each loop is blamed on one of its rows, which is then left out of the search.
 * In published rules that goes on until no loop is left, so every loop of theirs
 * has a row that was blamed.  In new rules such a row is blamed by preference.
 * So a loop that is live is known again, whichever way the search comes upon it.
 * It is a warning, unless the new rules make one of its steps better for a player.
 */
#include "postgres.h"

#include <math.h>

#include "lib/stringinfo.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "compile/check_loops.h"
#include "compile/compare_moves.h"
#include "pg/compat.h"

#define MAX_NEW_LOOPS 10
#define MAX_TERMS 12 /* of a loop's moves, and of its gains, in a message */
#define AVERAGE_DIGITS 4

#define IN_A_LOOP "is in a loop that gains"
#define ENTANGLED "its prices and recipes are too entangled to rule out a loop that gains"
#define TOO_MUCH_LOOT "is too much work to rule out a loop that gains"

typedef struct LoopCheck
{
	Compiler *compiler;
	Precedents *precedents;
	List *versions; /* the LootMeans of the new rules, and of any that count with them */
	List *blamed;   /* a Problem for each row that is reported, and left out from then on */
	List *excused;  /* the same for warnings.  Another mode may make more of such a row */
	int new_loops;

	/* Of the mode in hand */
	Economy economy;
	MemoryContext memory;
	bool compared; /* its moves have their generosity */
} LoopCheck;

static Numeric
times(Numeric amount, int64 factor)
{
	return DatumGetNumeric(DirectFunctionCall2(numeric_mul, NumericGetDatum(amount),
											   NumericGetDatum(int64_to_numeric(factor))));
}

/* Exactly, or with a divisor as a rounded average. */
static char *
show_amount(Numeric amount, Numeric divisor)
{
	Datum mean;
	double size;

	if (divisor == NULL)
		return numeric_normalize(amount);
	mean = DirectFunctionCall2(numeric_div, NumericGetDatum(amount), NumericGetDatum(divisor));
	size = log10(strtod(numeric_normalize(DatumGetNumeric(mean)), NULL));
	return numeric_normalize(DatumGetNumeric(DirectFunctionCall2(
		numeric_round, mean,
		Int32GetDatum((int32) fmin(fmax(AVERAGE_DIGITS - 1 - floor(size), 0), 30)))));
}

static void
append_term(StringInfo text, int number, const char *between, const char *term)
{
	if (number <= MAX_TERMS)
		appendStringInfo(text, "%s%s", number > 0 ? between : "",
						 number < MAX_TERMS ? term : "more");
}

/* A loop with loot in it is told for one use of the move that is blamed. */
static char *
describe_loop(const Economy *economy, Loop loop, const Term *blamed)
{
	const Move *blamed_move = list_nth(economy->moves, blamed->number);
	Numeric divisor = NULL;
	StringInfoData text;
	int listed = 0;

	foreach_ptr(const Term, term, loop.moves)
	{
		if (((const Move *) list_nth(economy->moves, term->number))->on_average)
			divisor = times(blamed->amount, blamed_move->quantity);
	}

	initStringInfo(&text);
	foreach_ptr(const Term, term, loop.moves)
	{
		const Move *move = list_nth(economy->moves, term->number);

		if (move->row != NULL)
			append_term(&text, listed++, ", ",
						psprintf("%s %s x %s", move->verb,
								 show_amount(times(term->amount, move->quantity), divisor),
								 row_key(move->row)));
	}
	appendStringInfoString(&text, " gains ");
	listed = 0;
	foreach_ptr(const Term, term, loop.gains)
		append_term(&text, listed++, " + ",
					psprintf("%s %s", show_amount(term->amount, divisor),
							 key_after_amount(good_key(list_nth(economy->goods, term->number)))));
	if (divisor != NULL)
		appendStringInfoString(&text, " on average");
	return text.data;
}

static bool
is_published(const LoopCheck *check, SheetId sheet, const void *row, const char *message)
{
	return check->precedents != NULL &&
		   check->precedents->has(check->precedents,
								  &(Problem){sheet_name(sheet), row_key(row), NULL, message});
}

static bool
is_between_versions(const LoopCheck *check)
{
	return list_length(check->versions) > 1;
}

/* Most rules have nothing to report, so this waits until they do. */
static void
compare_with_published(LoopCheck *check)
{
	const List *versions;
	MemoryContext caller;
	Economy published;

	if (check->compared)
		return;
	versions = check->precedents->versions(check->precedents);
	caller = MemoryContextSwitchTo(check->memory);
	published = describe_economy(versions, check->economy.mode);
	compare_moves(&check->economy, &published);
	check->compared = true;
	MemoryContextSwitchTo(caller);
}

/* The last move of those that published rules blame, or else of those outside the shop. */
static const Term *
choose_blame(const LoopCheck *check, Loop loop)
{
	const Term *blamed = NULL;
	int best = 0;

	foreach_ptr(const Term, term, loop.moves)
	{
		const Move *move = list_nth(check->economy.moves, term->number);
		bool in_shop = move->sheet == SHEET_shop_offers || move->sheet == SHEET_item_templates ||
					   move->offer == NULL;
		int rank =
			move->row ? 2 * is_published(check, move->sheet, move->row, IN_A_LOOP) + !in_shop : -1;

		if (rank >= best)
		{
			best = rank;
			blamed = term;
		}
	}
	Assert(blamed != NULL);
	return blamed;
}

/* Is the loop live, and no more generous than it was? */
static bool
is_excused(LoopCheck *check, Loop loop, const Move *blamed)
{
	Generosity most = NO_BETTER;

	if (check->precedents == NULL)
		return false;
	compare_with_published(check);
	foreach_ptr(const Term, term, loop.moves)
		most = Max(most, ((const Move *) list_nth(check->economy.moves, term->number))->generosity);
	return most == NO_BETTER ||
		   (most == MIXED && is_published(check, blamed->sheet, blamed->row, IN_A_LOOP));
}

static bool
is_about(const Problem *problem, const Move *move)
{
	return move->row != NULL && strcmp(problem->row, row_key(move->row)) == 0 &&
		   strcmp(problem->sheet, sheet_name(move->sheet)) == 0;
}

static void
leave_out(Economy *economy, const Problem *problem)
{
	int kept = 0;

	foreach_ptr(Move, move, economy->moves)
	{
		if (!is_about(problem, move))
			lfirst(list_nth_cell(economy->moves, kept++)) = move;
	}
	economy->moves = list_truncate(economy->moves, kept);
}

/* Warn once of each row, and not again in the search between versions. */
static void
warn_of_loop(LoopCheck *check, const Move *move, const char *detail)
{
	foreach_ptr(const Problem, warning, check->excused)
	{
		if (is_about(warning, move))
			return;
	}
	if (is_between_versions(check))
		return;
	warn(check->compiler, move->row, NULL, IN_A_LOOP ": %s", detail);
	check->excused = lappend(check->excused, llast(check->compiler->warnings));
}

static void
report_loop(LoopCheck *check, Loop loop)
{
	const Term *blamed = choose_blame(check, loop);
	const Move *move = list_nth(check->economy.moves, blamed->number);
	const char *detail =
		psprintf("in mode %s%s, %s. If that is meant, set may_gain%s", check->economy.mode,
				 check->compiler->rules->modifiers.count > 0 ? " at the best modifiers" : "",
				 describe_loop(&check->economy, loop, blamed),
				 move->sheet == SHEET_resources ? " in its milestones" : "");

	turn_to(check->compiler, move->sheet);
	if (!is_excused(check, loop, move))
	{
		report(check->compiler, move->row, NULL, IN_A_LOOP "%s: %s",
			   is_between_versions(check) ? " across a change of rules"
			   : is_published(check, move->sheet, move->row, IN_A_LOOP) ? " more than it did"
																		: "",
			   detail);
		check->blamed = lappend(check->blamed, llast(check->compiler->problems));
		check->new_loops += check->precedents != NULL;
	}
	else
		warn_of_loop(check, move, detail);
	leave_out(&check->economy, &(Problem){sheet_name(move->sheet), row_key(move->row)});
}

/* Report loops until none is left.  Returns false if the search gives up. */
static bool
search_mode(LoopCheck *check)
{
	Economy *economy = &check->economy;
	MemoryContext search =
		AllocSetContextCreate(check->memory, "game_rules search", ALLOCSET_DEFAULT_SIZES);
	bool reordered = false;

	while (check->new_loops < MAX_NEW_LOOPS)
	{
		MemoryContext caller = MemoryContextSwitchTo(search);
		Loop loop = find_loop(economy->moves, list_length(economy->goods), economy->worthless);

		MemoryContextSwitchTo(caller);
		if (loop.moves == NIL)
			return !loop.gave_up;
		if (!reordered &&
			is_excused(check, loop, list_nth(economy->moves, choose_blame(check, loop)->number)))
		{
			put_changed_first(economy);
			reordered = true;
		}
		else
			report_loop(check, loop);
		MemoryContextReset(search);
	}
	return true;
}

/* Published rules have something that cannot be searched.  Refuse more generous moves in it. */
static void
report_unchecked(LoopCheck *check, const GameMode *mode, const List *moves)
{
	StringInfoData keys;
	int listed = 0;

	compare_with_published(check);
	initStringInfo(&keys);
	foreach_ptr(const Move, move, moves)
	{
		if (move->generosity == BETTER)
			append_term(&keys, listed++, ", ",
						move->row ? row_key(move->row)
								  : good_key(list_nth(check->economy.goods,
													  move->conversion.flows[0].good)));
	}
	turn_to(check->compiler, SHEET_modes);
	if (listed > 0)
		report(check->compiler, mode, NULL,
			   "cannot be searched for a loop through what is new or gives more: check %s, and set "
			   "may_gain there or in the rows that lead there",
			   keys.data);
}

static void
check_unknown_loot(LoopCheck *check, const GameMode *mode)
{
	const LootMeans *loot = linitial(check->versions);
	List *rolling = NIL;

	foreach_ptr(Move, move, check->economy.moves)
	{
		const LootTable *table = move->offer ? move->offer->loot_table : NULL;

		if (list_member_ptr(loot->unknown, table) &&
			is_published(check, SHEET_loot_tables, table, TOO_MUCH_LOOT))
			rolling = lappend(rolling, move);
	}
	if (rolling != NIL)
		report_unchecked(check, mode, rolling);
}

static void
check_mode(LoopCheck *check, const GameMode *mode)
{
	MemoryContext caller;

	check->memory =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules economy", ALLOCSET_DEFAULT_SIZES);
	caller = MemoryContextSwitchTo(check->memory);
	check->economy = describe_economy(check->versions, mode->key);
	check->compared = false;
	MemoryContextSwitchTo(caller);

	foreach_ptr(const Problem, problem, check->blamed)
		leave_out(&check->economy, problem);
	check_unknown_loot(check, mode);
	if (!search_mode(check))
	{
		bool published = is_published(check, SHEET_modes, mode, ENTANGLED);

		turn_to(check->compiler, SHEET_modes);
		if (!published || !is_between_versions(check))
			report(check->compiler, mode, NULL,
				   ENTANGLED
				   ": set may_gain in rows that you have checked, until the rest can be searched");
		if (published)
		{
			compare_with_published(check);
			keep_linked_to_changes(&check->economy);
			if (!search_mode(check))
				report_unchecked(check, mode, check->economy.moves);
		}
	}
	MemoryContextDelete(check->memory);
}

static void
check_modes(LoopCheck check)
{
	foreach_row(mode, check.compiler->rules->modes)
	{
		if (!mode->retired && check.new_loops < MAX_NEW_LOOPS)
			check_mode(&check, mode);
	}
}

/* The rules must be fit to use.  For published rules, "precedents" is NULL. */
void
check_loops(Compiler *compiler, Precedents *precedents)
{
	LootMeans *loot = new_loot_means(compiler->rules, compiler->now);

	check_modes((LoopCheck){compiler, precedents, list_make1(loot)});
	turn_to(compiler, SHEET_loot_tables);
	foreach_ptr(const LootTable, table, loot->unknown)
		report(compiler, table, NULL, TOO_MUCH_LOOT ": set may_gain in the actions that roll it");
}

/* Look for loops that take some steps under the new rules, and others under these LootMeans. */
void
check_loops_between(Compiler *compiler, Precedents *precedents, const List *others)
{
	List *own = list_make1(new_loot_means(compiler->rules, compiler->now));

	check_modes((LoopCheck){compiler, precedents, list_concat(own, others)});
}
