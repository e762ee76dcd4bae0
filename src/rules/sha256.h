/*
 * sha256.h
 *		SHA-256 and its HMAC, for short messages.
 */
#ifndef GR_SHA256_H
#define GR_SHA256_H

#define SHA256_BYTES 32

extern void sha256(const void *message, size_t length, void *digest);
extern void hmac_sha256(const void *key, size_t key_length, const void *message, size_t length,
						void *digest);

#endif
