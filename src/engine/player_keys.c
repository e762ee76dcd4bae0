/*
 * player_keys.c
 *		The once keys that a call has used.
 */
#include "postgres.h"

#include "engine/player_keys.h"
#include "pg/encoding.h"

void
refuse_used_key(const UsedKey *used)
{
	ErrorContextCallback frame;
	const char *step = used->step;

	begin_naming_steps(&frame, &step);
	refuse(REASON_key_used,
		   "key \"%s{key}\" has already been used" HINT
		   "game_rules.find_once_key() tells who used it.",
		   shorten(used->key));
}

void
use_once_key(Player *player, const char *key, const char *step)
{
	UsedKey *used = palloc(sizeof(UsedKey));

	*used = (UsedKey){{text_digest(key), player->entry.seq, player->call->now}, key, step};
	foreach_ptr(const UsedKey, earlier, player->used_keys)
	{
		if (strcmp(earlier->key, key) == 0)
			refuse_used_key(used);
	}
	if (once_key_is_used(player->character, used->use.digest))
		refuse_used_key(used);

	player->used_keys = lappend(player->used_keys, used);
	(void) tally_add(&player->entry.notes, ONCE_NOTE, 1);
	tally_set(&player->entry.notes, ONCE_SEAL_NOTE,
			  seal_once_key(tally_get(&player->entry.notes, ONCE_SEAL_NOTE), used->use.digest));
}
