/*
 * sha256.c
 *		SHA-256 (FIPS 180-4) and its HMAC (RFC 2104), for short messages.
 *
 * PostgreSQL has both, but through OpenSSL 3 each use allocates contexts and
 * looks the algorithm up by name, and none may be kept between transactions.
 * For one draw and one fingerprint that is 5% of an enhancement's time, nearly
 * none of it hashing.  test/unit/sha256.c holds these to PostgreSQL's results.
 *
 * No branch or index depends on the bytes of a key or a message.
 */
#include "rules/base.h"

#include "port/pg_bitutils.h"
#include "port/pg_bswap.h"

#include "rules/sha256.h"

#define BLOCK_BYTES 64
#define BLOCK_WORDS 16
#define STATE_WORDS 8
#define ROUNDS 64

/* The fractions of the first primes' square roots, and of their cube roots. */
static const uint32 initial_state[STATE_WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
												  0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32 round_constants[ROUNDS] = {
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
	0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
	0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
	0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
	0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

/* The standard's four sigma functions: two rotations, and a third or a shift. */
static inline uint32
sigma(uint32 word, int first, int second, uint32 third)
{
	return pg_rotate_right32(word, first) ^ pg_rotate_right32(word, second) ^ third;
}

static void
absorb_block(uint32 *state, const uint8 *block)
{
	uint32 a = state[0], b = state[1], c = state[2], d = state[3];
	uint32 e = state[4], f = state[5], g = state[6], h = state[7];
	uint32 w[ROUNDS];

	memcpy(w, block, BLOCK_BYTES);
	for (int i = 0; i < BLOCK_WORDS; i++)
		w[i] = pg_ntoh32(w[i]);
	for (int i = BLOCK_WORDS; i < ROUNDS; i++)
		w[i] = sigma(w[i - 2], 17, 19, w[i - 2] >> 10) + w[i - 7] +
			   sigma(w[i - 15], 7, 18, w[i - 15] >> 3) + w[i - 16];

	for (int i = 0; i < ROUNDS; i++)
	{
		uint32 choice = (e & f) ^ (~e & g);
		uint32 majority = (a & b) ^ (a & c) ^ (b & c);
		uint32 t1 =
			h + sigma(e, 6, 11, pg_rotate_right32(e, 25)) + choice + round_constants[i] + w[i];
		uint32 t2 = sigma(a, 2, 13, pg_rotate_right32(a, 22)) + majority;

		h = g;
		g = f;
		f = e;
		e = d + t1;
		d = c;
		c = b;
		b = a;
		a = t1 + t2;
	}

	state[0] += a;
	state[1] += b;
	state[2] += c;
	state[3] += d;
	state[4] += e;
	state[5] += f;
	state[6] += g;
	state[7] += h;
}

/* Hash one whole block, unless that is NULL, followed by the message. */
static void
hash_after(const uint8 *block, const uint8 *message, size_t length, void *digest)
{
	uint64 bits = pg_hton64(((uint64) length + (block ? BLOCK_BYTES : 0)) * BITS_PER_BYTE);
	uint32 state[STATE_WORDS];
	uint8 last[BLOCK_BYTES] = {0};

	memcpy(state, initial_state, sizeof(state));
	if (block != NULL)
		absorb_block(state, block);
	for (; length >= BLOCK_BYTES; message += BLOCK_BYTES, length -= BLOCK_BYTES)
		absorb_block(state, message);

	/* A one bit and the length end the message, in a further block if need be. */
	memcpy(last, message, length);
	last[length] = 0x80;
	if (length >= BLOCK_BYTES - sizeof(bits))
	{
		absorb_block(state, last);
		memset(last, 0, sizeof(last));
	}
	memcpy(last + BLOCK_BYTES - sizeof(bits), &bits, sizeof(bits));
	absorb_block(state, last);

	for (int i = 0; i < STATE_WORDS; i++)
		state[i] = pg_hton32(state[i]);
	memcpy(digest, state, SHA256_BYTES);
}

void
sha256(const void *message, size_t length, void *digest)
{
	hash_after(NULL, message, length, digest);
}

void
hmac_sha256(const void *key, size_t key_length, const void *message, size_t length, void *digest)
{
	uint8 inner_key[BLOCK_BYTES] = {0};
	uint8 outer_key[BLOCK_BYTES];
	uint8 inner_digest[SHA256_BYTES];

	if (key_length > BLOCK_BYTES)
		sha256(key, key_length, inner_key);
	else
		memcpy(inner_key, key, key_length);
	for (int i = 0; i < BLOCK_BYTES; i++)
	{
		outer_key[i] = inner_key[i] ^ 0x5c;
		inner_key[i] ^= 0x36;
	}

	hash_after(inner_key, message, length, inner_digest);
	hash_after(outer_key, inner_digest, sizeof(inner_digest), digest);
}
