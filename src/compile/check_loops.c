/*
 * check_loops.c
 *		Reporting ways to buy, craft, roll and sell that end with more than they began with.
 *
 * Each loop is blamed on one of its rows, which is then left out of the search.
 * In published rules that goes on until no loop is left, so every loop of theirs
 * has a row that was blamed.  In new rules such a row is blamed by preference.
 * So a loop that is live is known again, whichever way the search comes upon it.
 */
#include "postgres.h"

#include <math.h>

#include "lib/stringinfo.h"
#include "utils/fmgrprotos.h"
#include "utils/memutils.h"

#include "compile/check_loops.h"
#include "compile/economy.h"
#include "pg/compat.h"
#include "rules/goods.h"

#define MAX_NEW_LOOPS 10
#define MAX_TERMS 12 /* of a loop's moves, and of its gains, in a message */
#define AVERAGE_DIGITS 4

#define IN_A_LOOP "is in a loop that gains"

typedef struct LoopCheck
{
	Compiler *compiler;
	Precedents *precedents;
	List *blamed; /* rows */
	int new_loops;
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

static const char *
good_key(const Good *good)
{
	if (good->key.name != NULL)
		return good->key.name;
	if (good->key.table != NULL)
		return good->key.table->key;
	return good->key.payment ? good->key.payment->key : goods_key(&good->key.goods);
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
is_precedent(const LoopCheck *check, const Move *move)
{
	return check->precedents == NULL ||
		   check->precedents->has(
			   check->precedents,
			   &(Problem){sheet_name(move->sheet), row_key(move->row), NULL, IN_A_LOOP});
}

/* The last move of those that published rules blame, or else of those outside the shop. */
static const Term *
choose_blame(const LoopCheck *check, const Economy *economy, Loop loop)
{
	const Term *blamed = NULL;
	int best = 0;

	foreach_ptr(const Term, term, loop.moves)
	{
		const Move *move = list_nth(economy->moves, term->number);
		bool in_shop = move->sheet == SHEET_shop_offers || move->sheet == SHEET_item_templates;
		int rank = move->row ? 2 * is_precedent(check, move) + !in_shop : -1;

		if (rank >= best)
		{
			best = rank;
			blamed = term;
		}
	}
	Assert(blamed != NULL);
	return blamed;
}

static void
report_loop(LoopCheck *check, const Economy *economy, Loop loop)
{
	const Term *blamed = choose_blame(check, economy, loop);
	const Move *move = list_nth(economy->moves, blamed->number);

	turn_to(check->compiler, move->sheet);
	report(check->compiler, move->row, NULL,
		   IN_A_LOOP ": in mode %s, %s. If that is meant, set may_gain", economy->mode->key,
		   describe_loop(economy, loop, blamed));
	check->blamed = lappend(check->blamed, unconstify(void *, move->row));
	check->new_loops += !is_precedent(check, move);
}

/* Leave out the rows that have been blamed, from this one on. */
static void
leave_out(Economy *economy, const List *blamed, int first)
{
	int kept = 0;

	foreach_ptr(Move, move, economy->moves)
	{
		int i = first;

		while (i < list_length(blamed) && list_nth(blamed, i) != move->row)
			i++;
		if (i == list_length(blamed))
			lfirst(list_nth_cell(economy->moves, kept++)) = move;
	}
	economy->moves = list_truncate(economy->moves, kept);
}

static void
check_mode(LoopCheck *check, const GameMode *mode, LootMeans *loot)
{
	MemoryContext memory =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules economy", ALLOCSET_DEFAULT_SIZES);
	MemoryContext search =
		AllocSetContextCreate(memory, "game_rules search", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	Economy economy = describe_economy(check->compiler->rules, mode, loot);
	Loop loop;

	leave_out(&economy, check->blamed, 0);
	do
	{
		MemoryContextReset(search);
		MemoryContextSwitchTo(search);
		loop = find_loop(economy.moves, list_length(economy.goods), economy.worthless);
		MemoryContextSwitchTo(caller);
		if (loop.moves == NIL)
			break;
		report_loop(check, &economy, loop);
		leave_out(&economy, check->blamed, list_length(check->blamed) - 1);
	} while (check->new_loops < MAX_NEW_LOOPS);

	turn_to(check->compiler, SHEET_modes);
	if (loop.gave_up)
		report(check->compiler, mode, NULL,
			   "its prices and recipes are too entangled to rule out a loop that gains: set "
			   "may_gain in rows that you have checked, until the rest can be searched");
	MemoryContextDelete(memory);
}

/* The rules must be fit to use.  For published rules, "precedents" is NULL. */
void
check_loops(Compiler *compiler, Precedents *precedents)
{
	LoopCheck check = {compiler, precedents};
	LootMeans loot = new_loot_means(compiler->rules);

	foreach_row(mode, compiler->rules->modes)
	{
		if (!mode->retired && check.new_loops < MAX_NEW_LOOPS)
			check_mode(&check, mode, &loot);
	}

	turn_to(compiler, SHEET_loot_tables);
	foreach_ptr(const LootTable, table, loot.unknown)
		report(compiler, table, NULL,
			   "is too much work to rule out a loop that gains: set may_gain in the actions that "
			   "roll it");
}
