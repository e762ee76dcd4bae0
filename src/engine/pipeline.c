/*
 * pipeline.c
 *		What every action and every read of a character goes through.
 *
 * An action locks its characters, reads the clock and the rules, and looks for
 * its request id.  Only if that is new does its own function run; then each
 * character is saved with one journal entry.  Nothing here commits or catches
 * an error, so all of it stands or falls with the caller's transaction.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "engine/hooks.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "store/feed.h"
#include "store/journal.h"

static List *
party_members(Call *call)
{
	ArrayType *array = DatumGetArrayTypeP(arg_datum(call, "character_ids", TEXTARRAYOID));
	List *players = NIL;
	Datum *ids;
	int count = ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array));

	if (ARR_NDIM(array) != 1 || array_contains_nulls(array))
		refuse(REASON_invalid_argument, "character_ids must list one or more ids, and no nulls" HINT
										"Pass an array such as '{aria,bram}'.");
	check_quota(count, MAX_PARTY, "characters in a party");

	deconstruct_array(array, TEXTOID, -1, false, TYPALIGN_INT, &ids, NULL, &count);
	for (int i = 0; i < count; i++)
		players = lappend(
			players, new_player(call, check_id(TextDatumGetCString(ids[i]), "a character id")));
	return players;
}

/* The characters that the call names, in its order. */
static List *
named_players(Call *call, const Action *action)
{
	List *players;

	if (action->party)
		return party_members(call);

	players = list_make1(new_player(call, arg_id(call, "character_id")));
	if (action->other != NULL && (!action->by_parcel || arg_given(call, action->other)))
		players = lappend(players, new_player(call, arg_id(call, action->other)));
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

/* Locking in id order keeps single calls from deadlocking. */
static void
lock_players(List *players)
{
	List *sorted = list_copy(players);
	int count = list_length(sorted);

	list_sort(sorted, compare_players);
	for (int i = 0; i < count; i++)
	{
		Player *player = list_nth(sorted, i);

		player->next = list_nth(sorted, (i + 1) % count);
		if (count > 1 && strcmp(player->id, player->next->id) == 0)
			refuse(REASON_named_twice,
				   "character \"%s{character_id}\" is named twice" HINT
				   "A trade, a transfer or a party is between different characters.",
				   player->id);
		player->character = read_character(player->id, WRITING);
	}
}

int
party_size(const Player *player)
{
	int size = 1;

	for (const Player *member = player->next; member != player; member = member->next)
		size++;
	return size;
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
	ListCell *cell;

	check_allowed(disabled_refusal(call, action->name));
	if (action->named_by != NULL)
		check_allowed(disabled_refusal(call, first->entry.action));
	foreach(cell, players)
	{
		Player *player = lfirst(cell);

		require_character(player);
		if (!action->by_operator)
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
	if (action->by_operator)
		entry->operator_name = GetUserNameFromId(GetSessionUserId(), false);
	if (player->next != player)
	{
		entry->counterparty = player->next->id;
		entry->counterparty_seq = player->next->character->seq + 1;
	}
}

/* Write all that has changed, and the entry that accounts for it. */
static void
save_player(Player *player)
{
	Character *character = player->character;
	Entry *entry = &player->entry;

	entry->mode = player->mode->key;
	entry->recorded_at = Max(player->call->now, character->last_entry_at);
	entry->rules_version = player->call->world->version;
	memcpy(entry->secret_tag, player->call->world->secret.tag, SECRET_TAG_BYTES);
	character->seq = entry->seq;
	character->last_entry_at = entry->recorded_at;

	save_dice(player);
	save_items(player);
	write_character(character);
	insert_entry(&journal_table, character, entry);
	feed_entry(character->id, entry->seq);
}

static void
perform(Call *call, const Action *action, List *players)
{
	const char *reason = check_reason(optional_text(call, "reason"));
	ListCell *cell;

	admit_players(call, action, players);
	check_expected(call, "rules_version", call->world->version, "the live rules version");

	foreach(cell, players)
		open_entry(action, lfirst(cell), reason);
	action->run(call, linitial(players));
	foreach(cell, players)
	{
		hooks.after_action(lfirst(cell));
		save_player(lfirst(cell));
	}
}

/* A first result and a replayed one are both made here, from the entry alone. */
static void
return_entry(Call *call, const Player *player, bool replayed)
{
	const Entry *entry = &player->entry;
	int taken = 0;
	Row row = {0};

	for (int i = 0; i < call->columns->natts; i++)
	{
		const char *column = NameStr(TupleDescAttr(call->columns, i)->attname);

		if (strcmp(column, "seq") == 0)
			put_int(&row, entry->seq);
		else if (strcmp(column, "replayed") == 0)
			put_bool(&row, replayed);
		else if (strcmp(column, "character_id") == 0)
			put_text(&row, player->id);
		else if (taken == entry->result.count)
			put_null(&row); /* a column that is younger than the entry */
		else if (entry->result.values[taken++].kind == VALUE_PAID)
			put_bundle(&row, &entry->paid);
		else
			put_value(&row, entry->result.values[taken - 1]);
	}
	return_row(call, &row);
}

Datum
run_action(FunctionCallInfo fcinfo, const Action *action)
{
	Call call;
	List *players;
	List *holders; /* those whose entries hold the request id and a result */
	const char *request_id;
	bool replayed = false;
	ListCell *cell;

	call_begin(&call, fcinfo);
	players = named_players(&call, action);
	holders = action->party ? players : list_make1(linitial(players));
	request_id = optional_id(&call, "request_id");
	foreach(cell, players)
		((Player *) lfirst(cell))->entry.action = entry_name(&call, action);

	lock_players(players);
	call_read_world(&call);
	require_initialized(&call);

	if (request_id != NULL)
		replayed = replay_request(holders, request_id,
								  request_fingerprint(&call, action, list_length(players)));
	if (!replayed)
		perform(&call, action, players);

	foreach(cell, holders)
	{
		const Player *player = lfirst(cell);

		/* A party's retry may name a member who has since been erased. */
		if (player->character != NULL)
			return_entry(&call, player, replayed);
	}
	return call_end(&call);
}

/* A locked mode can be read: it is simply empty. */
Datum
run_read(FunctionCallInfo fcinfo, PlayerFunction read)
{
	Call call;
	Player *player;

	call_begin(&call, fcinfo);
	player = new_player(&call, arg_id(&call, "character_id"));
	player->character = read_character(player->id, READING);
	call_read_world(&call);
	require_character(player);
	enter_mode(player, optional_text(&call, "mode"));

	read(&call, player);
	return call_end(&call);
}
