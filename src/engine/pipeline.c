/*
 * pipeline.c
 *		What every action and every read of a character goes through.
 *
 * An action locks its characters, reads the clock and the rules, and looks for
 * its request id.  Only if that is new is it decided; then each character is
 * saved with one journal entry.  Nothing here commits or catches an error, so all
 * of it stands or falls with the caller's transaction.  A batch drives the same stages.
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

Request
open_request(Call *call, const Action *action)
{
	Request request = {call, action, .players = named_players(call, action)};

	request.holders = action->party ? request.players : list_make1(linitial(request.players));
	request.id = optional_id(call, "request_id");
	return request;
}

/* The call has its world, and each player its character, or NULL if there is none. */
void
decide_request(Request *request)
{
	request->replayed =
		request->id != NULL && replay_request(request->holders, request->id, request->action,
											  list_length(request->players));
	if (!request->replayed)
		decide_action(request->call, request->action, request->players);
}

void
save_request(const Request *request)
{
	if (request->replayed)
		return;
	foreach_ptr(Player, player, request->players)
		save_player(player);
}

/*
 * A holder's result.  A first one and a replayed one are both made from the entry alone.
 * Returns false for a member of a party who has been erased since the first try.
 */
bool
result_row(const Request *request, const Player *player, TupleDesc columns, Row *row)
{
	const Entry *entry = &player->entry;
	int taken = 0;

	row->count = 0;
	for (int i = 0; i < columns->natts; i++)
	{
		const char *column = NameStr(TupleDescAttr(columns, i)->attname);

		if (strcmp(column, "seq") == 0)
			put_int(row, entry->seq);
		else if (strcmp(column, "replayed") == 0)
			put_bool(row, request->replayed);
		else if (strcmp(column, "character_id") == 0)
			put_text(row, player->id);
		else if (taken == entry->result.count)
			put_null(row); /* a column that is younger than the entry */
		else if (entry->result.values[taken++].kind == VALUE_PAID)
			put_bundle(row, &entry->paid);
		else
			put_value(row, entry->result.values[taken - 1]);
	}
	return player->character != NULL;
}

Datum
run_action(FunctionCallInfo fcinfo, const Action *action)
{
	SqlCall sql;
	Call *call = &sql.call;
	Request request;

	call_begin(&sql, fcinfo);
	request = open_request(call, action);
	lock_players(request.players);
	call_read_world(call);
	require_initialized(call);
	if (action->by_operator)
		call->operator_name = GetUserNameFromId(GetSessionUserId(), false);

	decide_request(&request);
	save_request(&request);

	foreach_ptr(const Player, player, request.holders)
	{
		Row row;

		if (result_row(&request, player, sql.columns, &row))
			return_row(call, &row);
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
