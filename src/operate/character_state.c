/*
 * character_state.c
 *		All that a login screen needs, as one document.
 *
 * Its parts are the rows of other reads.  Each runs as it does when it is called alone, on a
 * player of its own, but all share one snapshot, one time and one version of the rules.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"
#include "engine/player_debts.h"
#include "engine/player_items.h"
#include "pg/json.h"
#include "store/parcels.h"

extern const PlayerFunction active_modifiers_read, adventure_read, bag_space_read,
	character_sheet_read, cohorts_of_read, experience_read, item_details_read, jobs_read,
	modes_read, queues_read, tracks_read, wallet_read, worn_deadlines_read;

/* The columns of wallet() */
enum
{
	WALLET_RESOURCE,
	WALLET_AMOUNT,
	WALLET_NEXT_REFILL_AT
};

/* A list of Row.  A NULL mode is the active one, and only item_details() takes an item. */
static List *
rows_of(const Player *player, PlayerFunction read, const char *mode, const char *item_id)
{
	List *rows = NIL;
	SqlCall part = {*player->call, .collected = &rows};
	Player *reader = new_player(&part.call, player->id);

	if (item_id != NULL)
		part.call.args[part.call.nargs++] =
			(Argument){"item_id", TEXTOID, CStringGetTextDatum(item_id)};
	reader->character = read_character(player->id, READING);
	enter_mode(reader, mode);
	read(&part.call, reader);
	return rows;
}

static TupleDesc
columns_of(const char *type)
{
	return RelationNameGetTupleDesc(psprintf("game_rules.%s", type));
}

static void
write_list(Json *json, const char *key, const List *rows, const char *type)
{
	TupleDesc columns = rows != NIL ? columns_of(type) : NULL;

	json_open_array(json, key);
	foreach_ptr(const Row, row, rows)
		json_row(json, NULL, row, columns);
	json_close_array(json);
}

static void
write_rows_of(Json *json, const char *key, const Player *player, PlayerFunction read,
			  const char *type)
{
	write_list(json, key, rows_of(player, read, player->mode->key, NULL), type);
}

static void
write_row_of(Json *json, const char *key, const Player *player, PlayerFunction read,
			 const char *type)
{
	json_row(json, key, linitial(rows_of(player, read, player->mode->key, NULL)), columns_of(type));
}

static void
write_wallet(Json *json, const Player *player)
{
	List *lines = rows_of(player, wallet_read, player->mode->key, NULL);
	List *refilling = NIL;

	json_open_object(json, "balances");
	foreach_ptr(Row, line, lines)
	{
		json_int(json, line->values[WALLET_RESOURCE].as.text,
				 line->values[WALLET_AMOUNT].as.number);
		if (line->values[WALLET_NEXT_REFILL_AT].kind != VALUE_NULL)
			refilling = lappend(refilling, line);
	}
	json_close_object(json);
	write_list(json, "refills", refilling, "wallet_line");
}

static void
write_equipment(Json *json, Player *player)
{
	List *worn = equipped_items(player);
	List *rows = NIL;

	foreach_ptr(const GameItem, item, worn)
		rows = list_concat(rows, rows_of(player, item_details_read, player->mode->key, item->id));
	write_list(json, "equipment", rows, "item_detail");
}

/* Those of all modes, since a gain in one pays the debts of the others. */
static void
write_debts(Json *json, const Player *player)
{
	Tally debts = tally_after_prefix(player_book(player, BOOK_RECORDS), DEBT_PREFIX);

	json_open_array(json, "debts");
	foreach_count(debt, &debts)
	{
		size_t length = strcspn(debt->key, "/");

		json_open_object(json, NULL);
		json_text(json, "resource", pnstrdup(debt->key, length));
		json_text(json, "mode", debt->key + length + 1);
		json_int(json, "amount", debt->value);
		json_close_object(json);
	}
	json_close_array(json);
}

static void
character_state(Call *call, Player *player)
{
	Json json = {0};
	Row row = {0};

	json_open_object(&json, NULL);
	json_text(&json, "character_id", player->id);
	json_text(&json, "mode", player->mode->key);
	json_time(&json, "as_of", call->now);
	json_int(&json, "rules_version", call->world->version);
	json_int(&json, "last_seq", player->character->seq);
	json_bool(&json, "frozen", player->character->frozen);

	write_wallet(&json, player);
	write_debts(&json, player);
	write_equipment(&json, player);
	write_row_of(&json, "experience", player, experience_read, "experience_state");
	write_row_of(&json, "bag", player, bag_space_read, "bag_state");
	write_rows_of(&json, "sheet", player, character_sheet_read, "sheet_line");
	write_rows_of(&json, "deadlines", player, worn_deadlines_read, "deadline");
	write_rows_of(&json, "jobs", player, jobs_read, "job");
	write_rows_of(&json, "queues", player, queues_read, "queue");
	write_rows_of(&json, "tracks", player, tracks_read, "track");
	write_rows_of(&json, "modifiers", player, active_modifiers_read, "active_modifier");
	write_rows_of(&json, "cohorts", player, cohorts_of_read, "cohort_membership");
	write_list(&json, "modes", rows_of(player, modes_read, NULL, NULL), "mode_access");

	if (is_adventuring(player))
		write_row_of(&json, "adventure", player, adventure_read, "adventure_state");
	else
		json_text(&json, "adventure", NULL);

	json_open_object(&json, "mail");
	json_int(&json, "waiting", count_claimable_parcels(player->character, call->now));
	json_int(&json, "to_recall", count_lapsed_parcels(player->character, call->now));
	json_close_object(&json);

	json_close_object(&json);
	put_json(&row, json_finish(&json));
	return_row(call, &row);
}
SQL_READ(character_state);
