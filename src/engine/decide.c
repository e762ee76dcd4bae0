/*
 * decide.c
 *		Deciding an action: from a call and its characters to their journal entries.
 *
 * This changes players in memory, and writes nothing.  It takes its arguments, the
 * time, the rules and the secret from the call.  After a refusal, the players are
 * half changed and have to be thrown away.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "engine/admission.h"
#include "engine/deadlines.h"
#include "engine/decide.h"
#include "engine/energy.h"
#include "engine/expectations.h"
#include "engine/expiry.h"
#include "engine/hooks.h"
#include "engine/loot_notes.h"
#include "engine/player_items.h"
#include "engine/player_modifiers.h"
#include "engine/player_parcels.h"
#include "engine/tracks.h"

static List *
party_members(Call *call)
{
	ArrayType *array = DatumGetArrayTypeP(arg_datum(call, "character_ids", TEXTARRAYOID));
	List *players = NIL;
	Datum *ids;
	int count = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));

	if (ARR_NDIM(array) != 1 || array_contains_nulls(array))
		refuse(REASON_invalid_argument,
			   "%s{argument} must list one or more ids, and no nulls" HINT
			   "Pass an array such as '{aria,bram}'.",
			   "character_ids");
	check_quota(count, MAX_PARTY, "characters in a party");

	deconstruct_array(array, TEXTOID, -1, false, TYPALIGN_INT, &ids, NULL, &count);
	for (int i = 0; i < count; i++)
		players = lappend(
			players, new_player(call, check_id(TextDatumGetCString(ids[i]), "a character id")));
	return players;
}

static const char *
entry_name(const Call *call, const Action *action)
{
	if (action->named_by == NULL)
		return action->name;
	return custom_name(check_key(arg_text(call, action->named_by), action->named_by));
}

static int
compare_players(const ListCell *a, const ListCell *b)
{
	return strcmp(((const Player *) lfirst(a))->id, ((const Player *) lfirst(b))->id);
}

/* Set each player's "next". */
static void
link_players(List *players)
{
	List *sorted = list_copy(players);
	int count = list_length(sorted);

	list_sort(sorted, compare_players);
	for (int i = 0; i < count; i++)
	{
		Player *player = list_nth(sorted, i);

		player->next = list_nth(sorted, (i + 1) % count);
		if (strcmp(player->id, player->next->id) == 0)
			refuse(REASON_named_twice,
				   "character \"%s{character_id}\" is named twice" HINT
				   "A trade, a transfer or a party is between different characters.",
				   player->id);
	}
}

/* The characters that the call names, in its order.  None has been loaded. */
List *
named_players(Call *call, const Action *action)
{
	List *players;

	if (action->party)
		players = party_members(call);
	else
		players = list_make1(new_player(call, arg_id(call, "character_id")));
	if (action->other != NULL && (!action->by_parcel || arg_given(call, action->other)))
		players = lappend(players, new_player(call, arg_id(call, action->other)));

	foreach_ptr(Player, player, players)
		player->entry.action = entry_name(call, action);
	if (list_length(players) > 1)
		link_players(players);
	return players;
}

static void
check_same_mode(const Player *member, const Player *first)
{
	if (strcmp(member->character->mode, first->character->mode) != 0)
		refuse(REASON_different_modes,
			   "characters \"%s{character_id}\" and \"%s{other_character_id}\" are in different "
			   "modes" HINT "Pass the mode in which the party plays.",
			   first->id, member->id);
}

/* Refuse unless every player may act, and bring them all into the call's mode. */
static void
admit_players(const Call *call, const Action *action, List *players)
{
	const Player *first = linitial(players);
	const char *mode = optional_text(call, "mode");

	check_allowed(switch_refusal(call, action));
	if (action->named_by != NULL)
		check_allowed(disabled_refusal(call, first->entry.action));
	foreach_ptr(Player, player, players)
	{
		require_character(player);
		if (!action->by_operator && (player == first || !action->other_may_be_frozen))
			check_allowed(frozen_refusal(player));
		if (action->party && mode == NULL)
			check_same_mode(player, first);
		enter_mode(player, mode ? mode : first->character->mode);
		if (!action->in_locked_mode)
			check_allowed(locked_mode_refusal(player, player->mode));
	}
}

static void
open_entry(const Action *action, Player *player, const char *reason)
{
	Entry *entry = &player->entry;

	entry->seq = player->character->seq + 1;
	entry->reason = reason;
	entry->refundable = action->refundable;
	entry->operator_name = action->by_operator ? player->call->operator_name : NULL;
	if (player->next != player)
	{
		entry->counterparty = player->next->id;
		entry->counterparty_seq = player->next->character->seq + 1;
	}
}

/* Complete the entry, so that it accounts for all that has changed. */
static void
close_entry(Player *player)
{
	Character *character = player->character;
	Entry *entry = &player->entry;

	entry->mode = player->mode->key;
	entry->recorded_at = Max(player->call->now, character->last_entry_at);
	entry->rules_version = player->call->world->version;
	memcpy(entry->secret_tag, player->call->world->secret.tag, SECRET_TAG_BYTES);
	character->seq = entry->seq;
	character->last_entry_at = entry->recorded_at;
	character->unsummarized_since = Min(character->unsummarized_since, entry->recorded_at);

	record_draws(player);
	record_item_changes(player);
	note_drops(player);
	keep_next_expiry(player);
}

/* Each player has its character, or NULL if there is none. */
void
decide_action(Call *call, const Action *action, List *players)
{
	const char *reason = check_reason(optional_text(call, "reason"));
	Player *first = linitial(players);

	check_nulls(call);
	admit_players(call, action, players);
	check_expected(call, "rules_version", call->world->version, "the live rules version");
	check_last_seq(first);

	foreach_ptr(Player, player, players)
		open_entry(action, player, reason);
	action->run(call, first);
	(first->entry.rolls.count > 0 ? check_terms_of_roll : check_terms)(first, &first->entry.paid);
	foreach_ptr(Player, player, players)
	{
		expire_resources(player);
		if (expiry_is_due(player))
		{
			expire_items(player);
			expire_parcels(player);
		}
		finish_tracks(player, action);
		end_use(player);
		hooks.after_action(player);
		keep_creation_time(player);
		close_entry(player);
	}
}
