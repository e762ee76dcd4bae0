/*
 * pipeline.c
 *		What every action and every read of a character goes through.
 *
 * An action locks its characters, reads the clock and the rules, and looks for
 * its request id.  Only if that is new is it decided; then each character is
 * saved with one journal entry.  Nothing here commits or catches an error, so all
 * of it stands or falls with the caller's transaction.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/decide.h"
#include "engine/pipeline.h"

/* Locking in id order keeps single calls from deadlocking. */
static void
lock_players(List *players)
{
	Player *player = linitial(players);

	while (strcmp(player->id, player->next->id) < 0)
		player = player->next;
	for (int i = 0; i < list_length(players); i++)
	{
		player = player->next;
		player->character = read_character(player->id, WRITING);
	}
}

/* A first result and a replayed one are both made here, from the entry alone. */
static void
return_entry(SqlCall *sql, const Player *player, bool replayed)
{
	const Entry *entry = &player->entry;
	int taken = 0;
	Row row = {0};

	for (int i = 0; i < sql->columns->natts; i++)
	{
		const char *column = NameStr(TupleDescAttr(sql->columns, i)->attname);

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
	return_row(&sql->call, &row);
}

Datum
run_action(FunctionCallInfo fcinfo, const Action *action)
{
	SqlCall sql;
	Call *call = &sql.call;
	List *players;
	List *holders; /* those whose entries hold the request id and a result */
	const char *request_id;
	bool replayed = false;

	call_begin(&sql, fcinfo);
	players = named_players(call, action);
	holders = action->party ? players : list_make1(linitial(players));
	request_id = optional_id(call, "request_id");

	lock_players(players);
	call_read_world(call);
	require_initialized(call);
	if (action->by_operator)
		call->operator_name = GetUserNameFromId(GetSessionUserId(), false);

	if (request_id != NULL)
		replayed = replay_request(holders, request_id, action, list_length(players));
	if (!replayed)
	{
		decide_action(call, action, players);
		foreach_ptr(Player, player, players)
			save_player(player);
	}

	foreach_ptr(const Player, player, holders)
	{
		/* A party's retry may name a member who has since been erased. */
		if (player->character != NULL)
			return_entry(&sql, player, replayed);
	}
	return call_end(&sql);
}

/* A locked mode can be read: it is simply empty. */
Datum
run_read(FunctionCallInfo fcinfo, PlayerFunction read)
{
	SqlCall sql;
	Call *call = &sql.call;
	Player *player;

	call_begin(&sql, fcinfo);
	check_nulls(call);
	player = new_player(call, arg_id(call, "character_id"));
	player->character = read_character(player->id, READING);
	call_read_world(call);
	require_character(player);
	enter_mode(player, optional_text(call, "mode"));

	read(call, player);
	return call_end(&sql);
}
