/*
 * erased.c
 *		The rows of game_rules_data.erased.
 *
 * A mark is an HMAC of the id.  Its key is the game's first secret, which is kept
 * through every rotation and is the same on all shards.
 */
#include "postgres.h"

#include "access/xact.h"
#include "port/pg_bswap.h"
#include "utils/snapmgr.h"

#include "pg/compat.h"
#include "pg/encoding.h"
#include "rules/digest.h"
#include "store/erased.h"
#include "store/query.h"

/* The message cannot be that of a draw, which starts with a zero byte. */
static Parameter
mark_param(const char *character_id)
{
	static Statement first = {
		"SELECT secret FROM game_rules_data.open_secrets ORDER BY generation LIMIT 1"};
	const char *message = psprintf("erased/%s", to_utf8(character_id));
	bytea *mark = palloc(VARHDRSZ + sizeof(Digest));
	Digest digest = {0};
	Selection rows;

	select_rows(&first, NO_PARAMS, WRITING, &rows);
	while (next_row(&rows))
	{
		const bytea *secret = DatumGetByteaPP(rows.values[0]);

		digest = keyed_digest_of((const uint8 *) VARDATA_ANY(secret), VARSIZE_ANY_EXHDR(secret),
								 message, strlen(message));
	}
	for (size_t i = 0; i < DIGEST_WORDS; i++)
		digest.words[i] = pg_hton64(digest.words[i]);

	SET_VARSIZE(mark, VARHDRSZ + sizeof(Digest));
	memcpy(VARDATA(mark), &digest, sizeof(Digest));
	return (Parameter){BYTEAOID, PointerGetDatum(mark)};
}

void
mark_erased(const char *character_id, int64 seq)
{
	static Statement query = {"INSERT INTO game_rules_data.erased AS e (mark, seq) VALUES ($1, $2)"
							  " ON CONFLICT (mark) DO UPDATE SET seq = greatest(e.seq, $2)"};

	write_one_row(&query, PARAMS(mark_param(character_id), int8_param(seq)));
}

/* For an id that is marked. */
void
unmark_erased(const char *character_id)
{
	static Statement query = {"DELETE FROM game_rules_data.erased WHERE mark = $1"};

	(void) write_rows(&query, PARAMS(mark_param(character_id)));
}

/* Even under REPEATABLE READ, this sees an erasure that has only just made room for the id. */
int64
erased_at_seq(const char *character_id)
{
	static Statement query = {"SELECT seq FROM game_rules_data.erased WHERE mark = $1"};
	Parameter mark = mark_param(character_id);
	int64 seq;

	CommandCounterIncrement();
	PushActiveSnapshot(GetLatestSnapshot());
	seq = select_int8(&query, PARAMS(mark), READING, NOT_ERASED);
	PopActiveSnapshot();
	return seq;
}
