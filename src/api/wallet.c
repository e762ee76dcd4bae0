/*
 * wallet.c
 *		Creating a character, and granting, spending and reading its resources.
 */
#include "postgres.h"

#include "api/pipeline.h"

static void
create_character(Call *call)
{
	const char *id = arg_id(call, "character_id");
	Row row = {0};

	require_initialized(call);
	put_bool(&row, insert_character(id, call->rules->settings->first_mode->key));
	return_row(call, &row);
}
SQL_FUNCTION(create_character);

/* The result is the new balance of each resource that moved. */
static void
put_balances(Player *player, const Tally *moved)
{
	Tally balances = {0};

	foreach_count(count, moved)
		tally_put(&balances, count->key, tally_get(player_book(player, BOOK_WALLET), count->key));
	put_bundle(&player->entry.result, &balances);
}

static void
grant_resources(Call *call, Player *player)
{
	Tally resources = arg_nonempty_bundle(call, "resources");

	foreach_count(count, &resources)
		check_not_retired(find_row(call->rules->resources, count->key)->retired, "resource",
						  count->key);
	gain(player, &resources);
	put_balances(player, &resources);
}
SQL_ACTION(grant_resources, .refundable = true);

static void
spend_resources(Call *call, Player *player)
{
	Tally resources = arg_nonempty_bundle(call, "resources");

	pay(player, &resources);
	put_balances(player, &resources);
}
SQL_ACTION(spend_resources, .refundable = true);

static void
balance(Call *call, Player *player)
{
	const Resource *resource =
		require_row(call->rules->resources, arg_text(call, "resource"), "resource");
	Row row = {0};

	put_int(&row, tally_get(player_book(player, BOOK_WALLET), resource->key));
	return_row(call, &row);
}
SQL_READ(balance);

/* For functions written in SQL.  The pipeline has done all there is to do. */
static void
require_existing(Call *call, Player *player)
{
}
SQL_READ(require_existing);
