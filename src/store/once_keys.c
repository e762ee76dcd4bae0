/*
 * once_keys.c
 *		Keys that can be used only once, such as a store's receipts.
 *
 * once_keys says that a key is used, and nothing else, so it outlives an erasure.
 * once_uses says by whom, and goes wherever that character goes.  Both hold only
 * the key's SHA-256.
 */
#include "postgres.h"

#include "pg/compat.h"
#include "rules/digest.h"
#include "rules/quotas.h"
#include "store/memory.h"
#include "store/once_keys.h"
#include "store/query.h"

static const Member once_use_members[] = {
	MEMBER_OF(OnceUse, digest, MEMBER_TEXT, .max = MAX_ID_BYTES),
	MEMBER_OF(OnceUse, seq, MEMBER_SEQ, .min = 1),
	MEMBER_OF(OnceUse, used_at, MEMBER_TIME),
	{0},
};

Table once_use_table = {"once_uses", TABLE_OF(OnceUse, once_use_members),
						.exported_as = "once_keys"};

/*
 * Add a key to the seal of some others, which starts at zero.  Their order does not matter.
 * Journals hold these, short enough for any reader of JSON: the recipe must never change.
 */
int64
seal_once_key(int64 seal, const char *digest)
{
	return seal ^ (int64) (digest_of(digest, strlen(digest)).words[0] >> 12);
}

int64
seal_of_used_keys(const Character *owner)
{
	static Statement query = {
		"SELECT digest FROM game_rules_data.once_uses WHERE character_id = $1"};
	List *digests = select_texts(&query, PARAMS(text_param(owner->id)), owner->access);
	int64 seal = 0;

	foreach_ptr(const char, digest, digests)
		seal = seal_once_key(seal, digest);
	return seal;
}

/* A simulated character is alone in its game. */
bool
once_key_is_used(const Character *asker, const char *digest)
{
	static Statement query = {"SELECT digest FROM game_rules_data.once_keys WHERE digest = $1"};
	static Lookup own = {&once_use_table, "AND digest = $2", "character_id, digest"};

	if (tables_are_in_memory())
		return fetch_row(&own, PARAMS(text_param(asker->id), text_param(digest)), READING) != NULL;
	return select_texts(&query, PARAMS(text_param(digest)), asker->access) != NIL;
}

/* Returns false if it was used.  This waits for a transaction that is using the same key. */
bool
insert_once_use(const char *character_id, const OnceUse *use)
{
	static Statement insert = {
		"INSERT INTO game_rules_data.once_keys VALUES ($1) ON CONFLICT DO NOTHING"};

	return (tables_are_in_memory() || write_rows(&insert, PARAMS(text_param(use->digest))) == 1) &&
		   insert_new_row(&once_use_table, character_id, NULL, use);
}

/* For a character that has been imported. */
void
keep_keys_used(const Character *owner)
{
	static Statement insert = {
		"INSERT INTO game_rules_data.once_keys"
		" SELECT digest FROM game_rules_data.once_uses WHERE character_id = $1"
		" ORDER BY digest ON CONFLICT DO NOTHING"};

	(void) write_rows(&insert, PARAMS(text_param(owner->id)));
}

/* Could any of the keys that this character has used be used again? */
bool
has_freed_keys(const Character *owner)
{
	static Statement query = {
		"SELECT digest FROM game_rules_data.once_uses u WHERE character_id = $1"
		" AND NOT EXISTS (SELECT FROM game_rules_data.once_keys k WHERE k.digest = u.digest) LIMIT "
		"1"};

	return select_texts(&query, PARAMS(text_param(owner->id)), owner->access) != NIL;
}
