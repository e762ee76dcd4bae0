/*
 * wallet.c
 *		Granting, spending and reading a character's resources.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "engine/bundles.h"
#include "engine/energy.h"
#include "engine/pipeline.h"
#include "store/pack.h"

/* The result is the new balance of each resource that moved. */
static void
put_balances(Player *player, const Tally *moved)
{
	Tally balances = {0};

	foreach_count(count, moved)
		tally_put(&balances, count->key, tally_get(player_wallet(player), count->key));
	put_bundle(&player->entry.result, &balances);
}

static void
grant_resources(Call *call, Player *player)
{
	Tally resources = arg_nonempty_bundle(call, "resources");

	check_grantable(call->rules, &resources);
	gain(player, &resources);
	put_balances(player, &resources);
}
SQL_ACTION(grant_resources, .refundable = true);

static void
spend_resources(Call *call, Player *player)
{
	Tally resources = arg_nonempty_bundle(call, "resources");

	pay(player, &resources);
	foreach_count(taken, &player->entry.paid)
		tally_put(&resources, taken->key, taken->value);
	put_balances(player, &resources);
}
SQL_ACTION(spend_resources, .refundable = true);

static void
balance(Call *call, Player *player)
{
	const Resource *resource =
		require_row(call->rules->resources, arg_text(call, "resource"), "resource");
	Row row = {0};

	put_int(&row, tally_get(player_wallet(player), resource->key));
	return_row(call, &row);
}
SQL_READ(balance);

/* When energy will have grown by so much; null if it is full, or that is beyond the calendar. */
static void
put_refill_time(Row *row, const Player *player, const Resource *resource, int64 most)
{
	Bar bar = stored_bar(player, resource->key);
	int64 amount = Min(saturating_add(most, bar.owed), bar_lacks(&bar, resource));
	TimestampTz time = 0;
	bool comes = amount > 0 && !resource->retired && refill_time(&bar, resource, amount, &time) &&
				 IS_VALID_TIMESTAMP(time);

	put_optional(row, comes, (Value){VALUE_TIME, .as.number = time});
}

static void
wallet(Call *call, Player *player)
{
	Tally listed = tally_copy(player_wallet(player));

	for (const Resource *energy = call->rules->first_refilling; energy != NULL;
		 energy = energy->next_refilling)
		tally_put(&listed, energy->key, tally_get(&listed, energy->key));
	foreach_count(held, &listed)
	{
		const Resource *resource = require_row(call->rules->resources, held->key, "resource");
		Row row = {0};

		put_text(&row, held->key);
		put_int(&row, held->value);
		put_refill_time(&row, player, resource, 1);
		put_refill_time(&row, player, resource, resource->refill_up_to);
		return_row(call, &row);
	}
}
SQL_READ(wallet);

/* The rest of this file is for the view "balances", and so may be called by anyone. */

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

PG_FUNCTION_INFO_V1(gr_energy_held);

/* It reads no table: the walk runs on a character in memory that has just these books. */
Datum
gr_energy_held(PG_FUNCTION_ARGS)
{
	Call call = {0};
	Character character = {.stored = &character};
	Player player = {&call, .character = &character};
	Tally active_counters = packed_arg(fcinfo, 3);

	if (PG_ARGISNULL(0) || PG_ARGISNULL(4) || PG_ARGISNULL(5))
		PG_RETURN_NULL();
	call_read_world(&call);
	player.mode = require_row(call.rules->modes, text_to_cstring(PG_GETARG_TEXT_PP(5)), "mode");
	character.mode = player.mode->key;
	character.last_entry_at = PG_GETARG_TIMESTAMPTZ(4);
	*player_book(&player, BOOK_RECORDS) = packed_arg(fcinfo, 6);
	*player_book(&player, BOOK_WALLET) = packed_arg(fcinfo, 1);
	*player_book(&player, BOOK_COUNTERS) = packed_arg(fcinfo, 2);
	tally_set(player_book(&player, BOOK_COUNTERS), CREATED, tally_get(&active_counters, CREATED));
	PG_RETURN_INT64(tally_get(player_wallet(&player), text_to_cstring(PG_GETARG_TEXT_PP(0))));
}
