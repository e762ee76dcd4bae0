/*
 * balances.c
 *		What the views of balances work out from a character's packed books.
 *
 * Anyone may call these, so they read no player's rows.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "engine/deadlines.h"
#include "engine/energy.h"
#include "engine/player_items.h"
#include "engine/sql_call.h"
#include "store/pack.h"

/* The resources that refill, or once did. */
static Tally
energy_kinds(const Call *call)
{
	Tally kinds = tally_copy(&call->world->others.past_energy);

	for (const Resource *energy = call->rules->first_refilling; energy != NULL;
		 energy = energy->next_refilling)
		tally_put(&kinds, energy->key, 1);
	return kinds;
}

PG_FUNCTION_INFO_V1(gr_is_energy);

Datum
gr_is_energy(PG_FUNCTION_ARGS)
{
	Call call = {0};
	Tally kinds;

	call_read_world(&call);
	kinds = energy_kinds(&call);
	PG_RETURN_BOOL(tally_get(&kinds, text_to_cstring(PG_GETARG_TEXT_PP(0))) != 0);
}

static void
energy_bars(Call *call)
{
	Tally kinds = energy_kinds(call);

	foreach_row(mode, call->rules->modes)
	{
		foreach_count(kind, &kinds)
		{
			Row row = {0};

			put_text(&row, mode->key);
			put_text(&row, kind->key);
			return_row(call, &row);
		}
	}
}
SQL_FUNCTION(energy_bars);

static Tally
packed_arg(FunctionCallInfo fcinfo, int number)
{
	return tally_from_column(PG_ARGISNULL(number) ? NULL : PG_GETARG_BYTEA_P(number));
}

static const char *
text_column(HeapTupleHeader row, const char *name)
{
	bool isnull;
	Datum value = GetAttributeByName(row, name, &isnull);

	return isnull ? "" : TextDatumGetCString(value);
}

/* Of some rows of the table of items, as much as it takes to tell which count as worn. */
static List *
worn_items(ArrayType *rows)
{
	ArrayIterator iterator = array_create_iterator(rows, 0, NULL);
	List *items = NIL;
	Datum element;
	bool isnull;

	while (array_iterate(iterator, &element, &isnull))
	{
		HeapTupleHeader row = isnull ? NULL : DatumGetHeapTupleHeader(element);
		GameItem item = {text_column(row, "item_id"), text_column(row, "template"),
						 .slot = text_column(row, "equipped_slot")};
		Datum expires_at = GetAttributeByName(row, "expires_at", &isnull);

		item.expires_at = isnull ? 0 : DatumGetTimestampTz(expires_at);
		items = lappend(items, item_copy(&item));
	}
	return items;
}

PG_FUNCTION_INFO_V1(gr_energy_has_conditions);

Datum
gr_energy_has_conditions(PG_FUNCTION_ARGS)
{
	Call call = {0};

	call_read_world(&call);
	PG_RETURN_BOOL(call.rules->modifier_index.timed_have_requirements ||
				   call.world->others.timed_have_requirements);
}

PG_FUNCTION_INFO_V1(gr_energy_held);

/* It reads no table: the walk runs on a character in memory that has just these books and items. */
Datum
gr_energy_held(PG_FUNCTION_ARGS)
{
	Call call = {0};
	Character character = {.stored = &character};
	Player player = {&call, .character = &character};
	Tally active_counters = packed_arg(fcinfo, 3);

	if (PG_ARGISNULL(0) || PG_ARGISNULL(4) || PG_ARGISNULL(5) || PG_ARGISNULL(8))
		PG_RETURN_NULL();
	call_read_world(&call);
	player.mode = require_row(call.rules->modes, text_to_cstring(PG_GETARG_TEXT_PP(5)), "mode");
	player.id = text_to_cstring(PG_GETARG_TEXT_PP(8));
	character.mode = player.mode->key;
	character.last_entry_at = PG_GETARG_TIMESTAMPTZ(4);
	*player_book(&player, BOOK_RECORDS) = packed_arg(fcinfo, 6);
	*player_book(&player, BOOK_WALLET) = packed_arg(fcinfo, 1);
	*player_book(&player, BOOK_COUNTERS) = packed_arg(fcinfo, 2);
	tally_set(player_book(&player, BOOK_COUNTERS), CREATED, tally_get(&active_counters, CREATED));
	*player_book(&player, BOOK_TRAITS) = packed_arg(fcinfo, 7);
	copy_books(&player);
	assume_equipped(&player, PG_ARGISNULL(9) ? NIL : worn_items(PG_GETARG_ARRAYTYPE_P(9)));
	PG_RETURN_INT64(tally_get(player_wallet(&player), text_to_cstring(PG_GETARG_TEXT_PP(0))));
}

PG_FUNCTION_INFO_V1(gr_deadline_of);

Datum
gr_deadline_of(PG_FUNCTION_ARGS)
{
	Tally records = packed_arg(fcinfo, 2);

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	PG_RETURN_TIMESTAMPTZ(deadline_in(current_rules(), &records,
									  text_to_cstring(PG_GETARG_TEXT_PP(1)),
									  text_to_cstring(PG_GETARG_TEXT_PP(0))));
}
