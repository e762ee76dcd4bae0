/*
 * uuids.c
 *		Ids that are UUIDs.
 */
#include "postgres.h"

#include "port/pg_crc32c.h"

#include "pg/encoding.h"
#include "store/uuids.h"

#define UUID_CHARACTERS 36

/* The bytes that have a hyphen before them */
#define HYPHENATED ((1 << 4) | (1 << 6) | (1 << 8) | (1 << 10))

/* One more than the value of each digit, and zero for any other character */
static const uint8 hex_digits[256] = {['0'] = 1, 2,  3,          4,  5,  6,  7,  8,
									  9,         10, ['a'] = 11, 12, 13, 14, 15, 16};

/* Ids are compared as text, so this takes only the spelling that format_uuid() gives back. */
bool
parse_uuid(const char *id, pg_uuid_t *uuid)
{
	static const uint8 places[UUID_LEN] = {0,  2,  4,  6,  9,  11, 14, 16,
										   19, 21, 24, 26, 28, 30, 32, 34};
	int all = 0;

	if (id == NULL || strnlen(id, UUID_CHARACTERS + 1) != UUID_CHARACTERS || id[8] != '-' ||
		id[13] != '-' || id[18] != '-' || id[23] != '-')
		return false;
	for (int i = 0; i < UUID_LEN; i++)
	{
		const uint8 *pair = (const uint8 *) id + places[i];
		int byte = (hex_digits[pair[0]] - 1) * 16 | (hex_digits[pair[1]] - 1);

		uuid->data[i] = (uint8) byte;
		all |= byte;
	}
	return all >= 0;
}

char *
format_uuid(const uint8 *bytes)
{
	static const char digits[] = "0123456789abcdef";
	char *id = palloc(UUID_CHARACTERS + 1);
	char *next = id;

	for (int i = 0; i < UUID_LEN; i++)
	{
		if (HYPHENATED & (1 << i))
			*next++ = '-';
		*next++ = digits[bytes[i] >> 4];
		*next++ = digits[bytes[i] & 0x0f];
	}
	*next = '\0';
	return id;
}

/* In a UUIDv7, these are the milliseconds since 1970. */
static int64
first_48_bits(const pg_uuid_t *uuid)
{
	int64 bits = 0;

	for (int i = 0; i < 6; i++)
		bits = bits << 8 | uuid->data[i];
	return bits;
}

/* When a UUIDv7 was made, in upper or lower case.  DT_NOBEGIN for any other id, or for none. */
TimestampTz
uuid_time(const char *id)
{
	char lower[UUID_CHARACTERS + 1] = {0};
	pg_uuid_t uuid;

	if (id == NULL || strlen(id) != UUID_CHARACTERS || id[14] != '7')
		return DT_NOBEGIN;
	for (int i = 0; i < UUID_CHARACTERS; i++)
		lower[i] = (char) pg_ascii_tolower(id[i]);
	if (!parse_uuid(lower, &uuid) || uuid.data[8] >> 6 != 2)
		return DT_NOBEGIN;
	return first_48_bits(&uuid) * 1000 - (POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE) * USECS_PER_DAY;
}

/*
 * What the index journal_request_key has in place of both ids.  It is stored, and two
 * requests may share one.  From the top, it is:
 *
 *		24 bits		a hash of the character's id
 *		16 bits		the time of a UUIDv7, in units of 70 minutes
 *		24 bits		a hash of both ids
 *
 * So the requests of one session lie on one page, however long the journal is.
 */
int64
request_key(const char *character_id, const pg_uuid_t *request)
{
	const char *owner = to_utf8(character_id);
	uint64 period = (first_48_bits(request) >> 22) & 0xffff;
	pg_crc32c of_owner;
	pg_crc32c of_both;

	INIT_CRC32C(of_owner);
	COMP_CRC32C(of_owner, owner, strlen(owner));
	of_both = of_owner;
	COMP_CRC32C(of_both, request->data, UUID_LEN);
	FIN_CRC32C(of_owner);
	FIN_CRC32C(of_both);

	/* Zero would be stored as a null. */
	return (int64) ((uint64) (of_owner >> 8) << 40 | period << 24 | Max(of_both >> 8, 1));
}
