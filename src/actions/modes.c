/*
 * modes.c
 *		Unlocking, switching and listing modes.
 */
#include "postgres.h"

#include "engine/hooks.h"
#include "engine/pipeline.h"

/* The entry belongs to the mode that is left. */
static void
switch_mode(Call *call, Player *player)
{
	const GameMode *to = require_row(call->rules->modes, arg_text(call, "to_mode"), "mode");
	const char *arrivals = psprintf("switches:%s", to->key);

	enter_mode(player, NULL);
	check_allowed(locked_mode_refusal(player, to));
	put_text(&player->entry.result, player->mode->key);
	put_text(&player->entry.result, to->key);
	if (to == player->mode)
		return;
	check_not_retired(to->retired, "mode", to->key);

	/* A mode that has been played stays open, whatever later rules ask for it. */
	change_number(player, BOOK_RECORDS, unlock_record(player->mode), 1);
	change_number(player, BOOK_RECORDS, arrivals,
				  saturating_add(tally_get(player_book(player, BOOK_RECORDS), arrivals), 1));

	hooks.before_switching(player, to);
	activate_mode(player->character, to->key);
}
SQL_ACTION(switch_mode, .refundable = false);

static void
unlock_mode(Call *call, Player *player)
{
	check_not_retired(player->mode->retired, "mode", arg_text(call, "mode"));
	change_number(player, BOOK_RECORDS, unlock_record(player->mode), 1);
}
SQL_ACTION(unlock_mode, .by_operator = true, .in_locked_mode = true);

static void
modes(Call *call, Player *player)
{
	foreach_row(mode, call->rules->modes)
	{
		Row row = {0};

		put_text(&row, mode->key);
		put_bool(&row, mode_is_unlocked(player, mode));
		put_bool(&row, mode == player->mode);
		put_text(&row, mode->name);
		if (!mode->retired || mode == player->mode)
			return_row(call, &row);
	}
}
SQL_READ(modes);
