/*
 * absentees.c
 *		Journalling what has expired for a character who makes no calls.
 *
 * Every action records what has expired in its mode, so this one has little to add.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/expiry.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "store/parcels.h"

static void
expire(Call *call, Player *player)
{
	clear_lapsed_gifts(player);
}
SQL_ACTION(expire, .by_operator = true, .no_switch = true, .in_locked_mode = true);

/* Whether an entry in the player's mode would record a loss. */
static bool
has_lost_something(Player *player)
{
	const Call *call = player->call;
	bool due = expiry_is_due(player);
	List *parcels = player_book(player, BOOK_PARCELS)->size > 0
						? read_parcels(player->character, player->mode->key)
						: NIL;

	foreach_ptr(const Parcel, parcel, parcels)
	{
		if ((is_parcel(parcel, PARCEL_GIFT) && parcel->expires_at <= call->now) ||
			(due && parcel_deadline(call->rules, parcel) <= call->now))
			return true;
	}
	expire_resources(player);
	if (due)
		expire_items(player);
	foreach_count(loss, &player->entry.expired)
	{
		if (loss->value > 0)
			return true;
	}
	return player->entry.expired_items != NIL;
}

static void
modes_to_expire(Call *call)
{
	const char *id = arg_id(call, "character_id");
	Character *character = read_character(id, READING);
	List *modes = character ? stored_modes(character) : NIL;

	foreach_ptr(const char, mode, modes)
	{
		Player *player = new_player(call, id);
		Row row = {0};

		/* Each mode has its own deadlines among the records, so they can share the character. */
		player->character = character;
		enter_mode(player, mode);
		put_text(&row, id);
		put_text(&row, mode);
		if (has_lost_something(player))
			return_row(call, &row);
	}
}
SQL_FUNCTION(modes_to_expire);
