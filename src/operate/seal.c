/*
 * seal.c
 *		Sealing secrets for storage.
 *
 * Logical decoding shows every row that is written, and a replica needs the secret
 * that way.  So a secret is stored under a key that was written before.  A replica
 * has that from its first copy, and a slot that was made later never sees it.
 */
#include "postgres.h"

#include "fmgr.h"

#include "pg/compat.h"
#include "rules/digest.h"

PG_FUNCTION_INFO_V1(gr_seal);

/* Stored: block N of the pad is the HMAC of the salt, followed by N as one byte. */
static void
apply_pad(bytea *secret, const bytea *key, const bytea *salt)
{
	uint8 *bytes = (uint8 *) VARDATA(secret);
	size_t salt_length = VARSIZE_ANY_EXHDR(salt);
	uint8 *message = memcpy(palloc(salt_length + 1), VARDATA_ANY(salt), salt_length);
	Digest pad = {0};

	for (size_t i = 0; i < VARSIZE(secret) - VARHDRSZ; i++)
	{
		size_t place = i % sizeof(Digest);

		if (place == 0)
		{
			message[salt_length] = (uint8) (i / sizeof(Digest));
			pad = keyed_digest_of((const uint8 *) VARDATA_ANY(key), VARSIZE_ANY_EXHDR(key), message,
								  salt_length + 1);
		}
		bytes[i] ^= (uint8) (pad.words[place / 8] >> (56 - 8 * (place % 8)));
	}
}

/* Sealing twice gives the secret back.  One without a salt is from 0.2.0 or before, and plain. */
Datum
gr_seal(PG_FUNCTION_ARGS)
{
	bytea *secret;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	secret = PG_GETARG_BYTEA_P_COPY(0);
	if (PG_ARGISNULL(2))
		PG_RETURN_BYTEA_P(secret);
	if (PG_ARGISNULL(1))
		ereport(ERROR, (errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
						errmsg("the secret cannot be read without table \"secret_seal\""),
						errhint("On a logical replica, add game_rules_data.secret_seal to the "
								"publication, and refresh the subscription.")));
	apply_pad(secret, PG_GETARG_BYTEA_PP(1), PG_GETARG_BYTEA_PP(2));
	PG_RETURN_BYTEA_P(secret);
}
