/*
 * pruning.c
 *		What prune_journal() and history(), which are written in SQL, need of C for pruning.
 */
#include "postgres.h"

#include "engine/player.h"
#include "engine/sql_call.h"
#include "operate/ledger.h"
#include "store/journal.h"

/*
 * Fold a character's entries up to last_seq into its checkpoints, and return
 * their number.  Entries that do not add up are evidence: they stay, and the
 * result is NULL.
 */
static void
fold_journal(Call *call)
{
	Player *player = new_player(call, arg_id(call, "character_id"));
	const Ledger *ledger;
	Row row = {0};

	player->character = read_character(player->id, WRITING);
	require_character(player);
	ledger = add_up_old_entries(player->character, arg_int(call, "last_seq"), call->now);

	if (ledger->faults == NIL)
		put_int(&row,
				replace_with_checkpoints(player->character, make_checkpoints(ledger), ledger->seq));
	else
		put_null(&row);
	return_row(call, &row);
}
SQL_FUNCTION(fold_journal);

/* NULL if there is no checkpoint, or it is of 0.2.0 or before. */
static void
put_noted_time(Row *row, const List *checkpoints, const char *note)
{
	TimestampTz noted =
		checkpoints != NIL ? tally_get(&((Entry *) linitial(checkpoints))->notes, note) : 0;

	put_finite_time(row, noted != 0 && IS_VALID_TIMESTAMP(noted) ? noted : DT_NOEND);
}

static void
pruned_times(Call *call)
{
	List *checkpoints =
		read_checkpoints(&(Character){arg_id(call, "character_id"), .access = READING});
	Row row = {0};

	put_noted_time(&row, checkpoints, PRUNED_SINCE);
	put_noted_time(&row, checkpoints, PRUNED_UNTIL);
	return_row(call, &row);
}
SQL_BARE_FUNCTION(pruned_times);
