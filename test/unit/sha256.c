/*
 * sha256.c
 *		Our SHA-256 and HMAC against PostgreSQL's, at every length around the blocks' edges.
 */
#include "tap.h"

#include "common/cryptohash.h"
#include "common/hmac.h"

#include "rules/sha256.h"

#define LONGEST_MESSAGE 260
#define LONGEST_KEY 130

/* Allocated at its exact size, so that ASan sees any read past it. */
static uint8 *
random_bytes(size_t length)
{
	uint8 *bytes = palloc(length);

	for (size_t i = 0; i < length; i++)
		bytes[i] = (uint8) random_bits();
	return bytes;
}

static bool
hashes_agree(size_t length)
{
	pg_cryptohash_ctx *hash = pg_cryptohash_create(PG_SHA256);
	uint8 *message = random_bytes(length);
	uint8 ours[SHA256_BYTES], theirs[SHA256_BYTES];
	bool computed = pg_cryptohash_init(hash) == 0 &&
					pg_cryptohash_update(hash, message, length) == 0 &&
					pg_cryptohash_final(hash, theirs, sizeof(theirs)) == 0;

	pg_cryptohash_free(hash);
	sha256(message, length, ours);
	return computed && memcmp(ours, theirs, SHA256_BYTES) == 0;
}

static bool
hmacs_agree(size_t key_length, size_t length)
{
	pg_hmac_ctx *hmac = pg_hmac_create(PG_SHA256);
	uint8 *key = random_bytes(key_length);
	uint8 *message = random_bytes(length);
	uint8 ours[SHA256_BYTES], theirs[SHA256_BYTES];
	bool computed = pg_hmac_init(hmac, key, key_length) == 0 &&
					pg_hmac_update(hmac, message, length) == 0 &&
					pg_hmac_final(hmac, theirs, sizeof(theirs)) == 0;

	pg_hmac_free(hmac);
	hmac_sha256(key, key_length, message, length, ours);
	return computed && memcmp(ours, theirs, SHA256_BYTES) == 0;
}

int
main(void)
{
	int wrong_hashes = 0;
	int wrong_hmacs = 0;

	for (size_t length = 0; length <= LONGEST_MESSAGE; length++)
	{
		wrong_hashes += !hashes_agree(length);
		for (size_t key_length = 1; key_length <= LONGEST_KEY; key_length++)
			wrong_hmacs += !hmacs_agree(key_length, length);
	}
	is_int(wrong_hashes, 0, "hashes agree for messages of up to %d bytes", LONGEST_MESSAGE);
	is_int(wrong_hmacs, 0, "and so do their HMACs, with keys of up to %d", LONGEST_KEY);
	ok(hashes_agree(5000003), "a hash agrees for a message past the largest arguments");
	return done_testing();
}
