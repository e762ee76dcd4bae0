/*
 * characters.c
 *		Creating and freezing a character, and finding one for functions written in SQL.
 */
#include "postgres.h"

#include "engine/energy.h"
#include "engine/pipeline.h"
#include "store/erased.h"

static void
create_character(Call *call)
{
	const char *id = arg_id(call, "character_id");
	Row row = {0};
	bool created;

	require_initialized(call);
	created =
		insert_character(id, call->rules->settings->first_mode->key, tally_of(CREATED, call->now));

	/* This comes second, since the insert may have waited for the erasure. */
	if (created && erased_at_seq(id) != NOT_ERASED)
		refuse(REASON_character_erased,
			   "character \"%s{character_id}\" has been erased" HINT
			   "Give a new character a new id, or bring this one back with "
			   "game_rules.import_character().",
			   id);
	put_bool(&row, created);
	return_row(call, &row);
}
SQL_FUNCTION(create_character);

static void
freeze_character(Call *call, Player *player)
{
	player->character->frozen = true;
}
SQL_ACTION(freeze_character, .by_operator = true);

static void
unfreeze_character(Call *call, Player *player)
{
	player->character->frozen = false;
}
SQL_ACTION(unfreeze_character, .by_operator = true);

/* The pipeline has done all there is to do. */
static void
require_existing(Call *call, Player *player)
{
}
SQL_READ(require_existing);

static void
resolve_mode(Call *call, Player *player)
{
	Row row = {0};

	(void) optional_id(call, "item_id");
	put_text(&row, player->mode->key);
	return_row(call, &row);
}
SQL_READ(resolve_mode);
