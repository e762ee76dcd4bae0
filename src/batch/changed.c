/*
 * changed.c
 *		What a call of a batch has changed, for a client that keeps a copy of its characters.
 *
 * The call's entries say what it touched, and the players say how that is now.  So a replay
 * never sets a client back to the balances of the first try.
 */
#include "postgres.h"

#include "batch/changed.h"
#include "engine/milestones.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "store/item_json.h"
#include "store/journal.h"

static void
json_balances(Json *json, const Entry *entry, const Tally *wallet)
{
	const Tally *touched[] = {&entry->paid, &entry->gained, &entry->accrued, &entry->expired};

	/* A key that is written twice is kept once. */
	json_open_object(json, "balances");
	for (size_t i = 0; i < lengthof(touched); i++)
	{
		foreach_count(count, touched[i])
			json_int(json, count->key, tally_get(wallet, count->key));
	}
	json_close_object(json);
}

/* If an id has left and come again, its last change is the one that is kept. */
static void
json_items(Json *json, const Entry *entry, Player *player, bool replayed)
{
	List *changes = entry_item_changes(entry);

	json_open_object(json, "items");
	foreach_ptr(const ItemChange, change, changes)
		json_item(json, change->item_id,
				  replayed ? find_item(player, change->item_id) : change->after,
				  (ITEM_ALL_PARTS & ~ITEM_SERIAL) | WITH_ITEM_SEQ);
	json_close_object(json);
}

static void
open_event(Json *json, const char *event, const char *track, int64 level)
{
	json_open_object(json, NULL);
	json_text(json, "event", event);
	json_text(json, "track", track);
	json_int(json, "level", level);
}

/* The track whose level a change has raised, or NULL. */
static const char *
raised_track(const Change *change)
{
	if (change->after <= change->before)
		return NULL;
	if (change->book == BOOK_MILESTONES && is_track_level(change->key))
		return pnstrdup(change->key, strcspn(change->key, "/"));
	return is_level_change(change) ? OWN_LEVEL : NULL;
}

static void
json_events(Json *json, const Entry *entry)
{
	Tally paid = tally_after_prefix(&entry->notes, MILESTONE_NOTE);

	json_open_array(json, "events");
	foreach_ptr(const Change, change, entry->changes)
	{
		const char *track = raised_track(change);

		if (track == NULL)
			continue;
		open_event(json, "level_reached", track, change->after);
		json_close_object(json);
	}
	foreach_count(milestone, &paid)
	{
		size_t length = strcspn(milestone->key, " ");
		char *lane;

		open_event(json, "milestone_paid", pnstrdup(milestone->key, length),
				   strtol(milestone->key + length, &lane, 10));
		json_text(json, "lane", lane + strspn(lane, " "));
		json_int(json, "times", milestone->value);
		json_close_object(json);
	}
	json_close_array(json);
}

static void
json_player(Json *json, const Entry *entry, Player *player, bool replayed)
{
	json_open_object(json, player->id);
	json_text(json, "mode", entry->mode);
	json_int(json, "last_seq", player->character->seq);
	json_int(json, "level", player_experience(player).level);
	json_balances(json, entry, replayed ? player_wallet(player) : player_book(player, BOOK_WALLET));
	json_items(json, entry, player, replayed);
	json_events(json, entry);
	json_close_object(json);
}

/* The entry that the first try gave a player.  NULL if that has been erased or pruned. */
static const Entry *
first_entry(const Request *request, const Player *player)
{
	const Player *holder = linitial(request->holders);

	if (player->character == NULL)
		return NULL;
	if (list_member_ptr(request->holders, player))
		return &player->entry;
	return read_entry(player->character, holder->entry.counterparty_seq);
}

/* The request has been decided. */
Jsonb *
describe_changes(const Request *request)
{
	Json json = {0};

	json_open_object(&json, NULL);
	foreach_ptr(Player, player, request->players)
	{
		const Entry *entry = request->replayed ? first_entry(request, player) : &player->entry;
		Player *present = player;

		if (entry == NULL)
			continue;
		if (request->replayed)
		{
			present = new_player(request->call, player->id);
			present->character = player->character;
			enter_mode(present, entry->mode);
		}
		json_player(&json, entry, present, request->replayed);
	}
	json_close_object(&json);
	return json_finish(&json);
}
