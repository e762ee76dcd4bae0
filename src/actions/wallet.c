/*
 * wallet.c
 *		Granting, spending and reading a character's resources.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/bundles.h"
#include "engine/energy.h"
#include "engine/expectations.h"
#include "engine/pipeline.h"
#include "engine/player_modifiers.h"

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

	check_terms(player, &resources);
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
	bool comes = amount > 0 && resource->refill_amount > 0 && !resource->retired &&
				 refill_time(&bar, resource, amount, &time) && IS_VALID_TIMESTAMP(time);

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
		Resource terms = *resource;
		Row row = {0};

		if (resource->refill_up_to > 0)
			terms = modified_energy(resource,
									player_modifiers(player, MODIFIES_REFILL_UP_TO, held->key),
									player_modifiers(player, MODIFIES_REFILL_AMOUNT, held->key));
		put_text(&row, held->key);
		put_int(&row, held->value);
		put_refill_time(&row, player, &terms, 1);
		put_refill_time(&row, player, &terms, terms.refill_up_to);
		return_row(call, &row);
	}
}
SQL_READ(wallet);
