/*
 * save.c
 *		Writing what an action has decided.  Nothing else in the engine writes.
 */
#include "postgres.h"

#include "engine/decide.h"
#include "store/feed.h"
#include "store/journal.h"
#include "store/totals.h"

static int
compare_digests(const ListCell *a, const ListCell *b)
{
	return strcmp(((const UsedKey *) lfirst(a))->use.digest,
				  ((const UsedKey *) lfirst(b))->use.digest);
}

/*
 * No character's lock guards a once key, so a concurrent call may have used it since
 * it was checked.  Taking the keys in order keeps two such calls from deadlocking.
 * Returns the first key that turns out to be used, or NULL.
 */
const UsedKey *
save_once_keys(Player *player)
{
	list_sort(player->used_keys, compare_digests);
	foreach_ptr(const UsedKey, used, player->used_keys)
	{
		if (!insert_once_use(player->id, &used->use))
			return used;
	}
	player->used_keys = NIL;
	return NULL;
}

static void
save_row(const Player *player, const RowChange *change)
{
	if (change->after == NULL)
		delete_row(change->table, change->before);
	else if (change->before == NULL)
		insert_row(change->table, player->id, player->entry.mode, change->after);
	else
		update_row(change->table, change->before, change->after);
}

/* Write all that has changed.  Only a simulation does so without an entry. */
void
save_changes(Player *player)
{
	/* This alone can still be refused, and so it comes first. */
	const UsedKey *lost = save_once_keys(player);

	Assert(player->character->access == WRITING && player->character->seq == player->entry.seq);
	if (lost != NULL)
		refuse_used_key(lost);

	foreach_ptr(const RowChange, change, player->row_changes)
		save_row(player, change);
	if (player->redates_entries)
	{
		unsummarize_after(player->character, player->entry.recorded_at);
		redate_entries(player->character, player->entry.recorded_at);
	}
	write_character(player->character);
}

void
save_player(Player *player)
{
	save_changes(player);
	insert_entry(player->character, &player->entry);
	feed_entry(player->id, player->entry.seq);
}
