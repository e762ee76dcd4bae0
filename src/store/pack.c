/*
 * pack.c
 *		The compact encoding of tallies, bonus properties and journal entries.
 *
 * Backups hold these bytes, so what is written here must stay readable for
 * good.  A packed value is a format byte and then a sequence of:
 *
 *	count	unsigned, 7 bits a byte from the lowest, the high bit meaning "more"
 *	int		a count of 2n, or of -2n - 1 for a negative n
 *	text	UTF-8 whatever the database's encoding, then a zero byte
 *	tally	a count of pairs, each a text and an int, in the order of the texts' bytes
 *	bonuses	the same, in the order rolled
 *
 * Format 2, which journal entries have, differs in its texts.  Each begins with a
 * count, whose lowest two bits are a TextForm and whose others are a number n.
 *
 * Unpacking trusts nothing: damaged bytes raise an error.
 */
#include "postgres.h"

#include "pg/compat.h"
#include "pg/encoding.h"
#include "pg/refusal.h"
#include "rules/quotas.h"
#include "store/pack.h"
#include "store/uuids.h"

typedef enum TextForm
{
	TEXT_KEY = 0,  /* n characters of key_alphabet, with three in every two bytes */
	TEXT_WORD = 1, /* common_words[n], and if that ends in a colon, a TEXT_KEY */
	TEXT_UUID = 2, /* its 16 bytes */
	TEXT_PLAIN = 3 /* as in format 1 */
} TextForm;

#define FORM_BITS 2
#define KEY_BASE 40

static const char key_alphabet[KEY_BASE + 1] = "abcdefghijklmnopqrstuvwxyz0123456789_:/-";

/* Words of the engine's own.  Their places are stored, so add only at the end. */
static const char *const common_words[] = {
	"enhance", "enhanced", "kept",   "downgraded", "destroyed", "reforge", "create",
	"chance",  "level",    "job_xp", "item:",      "loot:",     "roll:",   "offer:"};

/* The buffer's cursor, which is its user's, holds the format. */
void
pack_begin(StringInfo out, PackFormat format)
{
	initStringInfo(out);
	appendStringInfoSpaces(out, VARHDRSZ);
	pack_count(out, format);
	out->cursor = format;
}

bytea *
pack_end(StringInfo out)
{
	SET_VARSIZE(out->data, out->len);
	return (bytea *) out->data;
}

void
pack_count(StringInfo out, uint64 count)
{
	for (; count >= 0x80; count >>= 7)
		appendStringInfoCharMacro(out, (char) (count | 0x80));
	appendStringInfoCharMacro(out, (char) count);
}

void
pack_int(StringInfo out, int64 number)
{
	pack_count(out, number < 0 ? ~((uint64) number << 1) : (uint64) number << 1);
}

/* A character's place in key_alphabet, or KEY_BASE if it has none. */
static int
key_digit(char c)
{
	if (c >= 'a' && c <= 'z')
		return c - 'a';
	if (c >= '0' && c <= '9')
		return c - '0' + 26;
	return c == '_' ? 36 : c == ':' ? 37 : c == '/' ? 38 : c == '-' ? 39 : KEY_BASE;
}

/* Returns false, and packs nothing, if the text has some other character. */
static bool
pack_key(StringInfo out, const char *text)
{
	int length = (int) strlen(text);
	int start = out->len;

	pack_count(out, (uint64) length << FORM_BITS | TEXT_KEY);
	enlargeStringInfo(out, length);
	for (int first = 0; first < length; first += 3)
	{
		int count = Min(length - first, 3);
		int group = 0;

		for (int i = count - 1; i >= 0; i--)
		{
			int digit = key_digit(text[first + i]);

			if (digit == KEY_BASE)
			{
				out->len = start;
				return false;
			}
			group = group * KEY_BASE + digit;
		}
		out->data[out->len++] = (char) group;
		if (count > 1)
			out->data[out->len++] = (char) (group >> 8);
	}
	return true;
}

/* Returns false if the text has to follow in full. */
static bool
pack_short_text(StringInfo out, const char *text)
{
	int start = out->len;
	pg_uuid_t uuid;

	for (size_t n = 0; n < lengthof(common_words); n++)
	{
		const char *rest = *text == *common_words[n] ? after_prefix(text, common_words[n]) : NULL;

		if (rest == NULL)
			continue;
		pack_count(out, n << FORM_BITS | TEXT_WORD);
		if (rest[-1] == ':' ? pack_key(out, rest) : *rest == '\0')
			return true;
		out->len = start;
	}
	if (parse_uuid(text, &uuid))
	{
		pack_count(out, TEXT_UUID);
		appendBinaryStringInfo(out, (const char *) uuid.data, UUID_LEN);
		return true;
	}
	if (pack_key(out, text))
		return true;
	pack_count(out, TEXT_PLAIN);
	return false;
}

/* NULL is packed as the empty text. */
void
pack_text(StringInfo out, const char *text)
{
	const char *bytes = text ? to_utf8(text) : "";

	/* Whatever can be large is a list of things that each have a text. */
	if (out->len > MAX_PACKED_BYTES)
		refuse(REASON_limit_exceeded,
			   "a journal entry can have at most %d{limit} bytes" HINT
			   "Have the call change fewer items, such as by destroying some before a reset.",
			   MAX_PACKED_BYTES);
	if (out->cursor != PACK_SHORT || !pack_short_text(out, bytes))
		appendBinaryStringInfo(out, bytes, (int) strlen(bytes) + 1);
}

/* A tally is in the order of the database's encoding, which need not be that of UTF-8. */
static int
compare_in_utf8(const void *a, const void *b)
{
	return compare_as_utf8(((const Count *) a)->key, ((const Count *) b)->key);
}

static int
compare_keys(const void *a, const void *b)
{
	return strcmp(((const Count *) a)->key, ((const Count *) b)->key);
}

static void
pack_pairs(StringInfo out, const Count *pairs, int count)
{
	pack_count(out, count);
	for (int i = 0; i < count; i++)
	{
		pack_text(out, pairs[i].key);
		pack_int(out, pairs[i].value);
	}
}

void
pack_tally(StringInfo out, const Tally *tally)
{
	Tally ordered = needs_conversion() ? tally_copy(tally) : *tally;

	if (needs_conversion() && ordered.size > 1)
		qsort(ordered.counts, ordered.size, sizeof(Count), compare_in_utf8);
	pack_pairs(out, ordered.counts, ordered.size);
}

static void
pack_bonuses(StringInfo out, const Bonuses *bonuses)
{
	pack_pairs(out, bonuses->properties, bonuses->count);
}

static void
pack_member(StringInfo out, const Member *member, const void *record)
{
	switch (member->type)
	{
		case MEMBER_KEY:
		case MEMBER_TEXT:
			pack_text(out, member_at(char *, record, member));
			break;
		case MEMBER_BOOL:
			pack_count(out, member_at(bool, record, member));
			break;
		case MEMBER_INT32:
			pack_count(out, member_at(int32, record, member));
			break;
		case MEMBER_INT64:
		case MEMBER_TIME:
			pack_int(out, member_at(int64, record, member));
			break;
		case MEMBER_TALLY:
			pack_tally(out, &member_at(Tally, record, member));
			break;
		case MEMBER_BONUSES:
			pack_bonuses(out, &member_at(Bonuses, record, member));
			break;
		default:
			elog(ERROR, "member %s cannot be packed", member->name);
	}
}

void
unpack_check(bool holds)
{
	if (!holds)
		ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
				errmsg("a packed value of game_rules is damaged, or of a later format"));
}

Unpacker
unpack_begin(const bytea *packed)
{
	const char *bytes = VARDATA_ANY(packed);
	Unpacker in = {bytes, bytes + VARSIZE_ANY_EXHDR(packed)};

	in.format = (PackFormat) unpack_count(&in, PACK_SHORT);
	unpack_check(in.format >= PACK_PLAIN);
	return in;
}

uint64
unpack_count(Unpacker *in, uint64 most)
{
	uint64 count = 0;
	uint8 byte = 0x80;

	for (int shift = 0; byte & 0x80; shift += 7)
	{
		unpack_check(in->next < in->end && shift < 64);
		byte = (uint8) *in->next++;
		count |= (uint64) (byte & 0x7f) << shift;
	}
	unpack_check(count <= most);
	return count;
}

/* The length of a list, each of whose elements takes at least a byte. */
int
unpack_length(Unpacker *in)
{
	return (int) unpack_count(in, in->end - in->next);
}

int64
unpack_int(Unpacker *in)
{
	uint64 count = unpack_count(in, PG_UINT64_MAX);

	return (int64) (count & 1 ? ~(count >> 1) : count >> 1);
}

const uint8 *
unpack_bytes(Unpacker *in, size_t count)
{
	const char *bytes = in->next;

	unpack_check(count <= (size_t) (in->end - bytes));
	in->next += count;
	return (const uint8 *) bytes;
}

static const char *
unpack_key(Unpacker *in, const char *prefix, size_t length)
{
	const uint8 *bytes = unpack_bytes(in, length - length / 3);
	char *text = palloc(strlen(prefix) + length + 3);
	char *key = stpcpy(text, prefix);

	for (size_t first = 0; first < length; first += 3, bytes += 2)
	{
		unsigned group = bytes[0];

		if (length - first > 1)
			group |= bytes[1] << 8;
		key[first] = key_alphabet[group % KEY_BASE];
		key[first + 1] = key_alphabet[group / KEY_BASE % KEY_BASE];
		key[first + 2] = key_alphabet[group / KEY_BASE / KEY_BASE % KEY_BASE];
	}
	key[length] = '\0';
	return text;
}

static const char *
unpack_word(Unpacker *in, size_t n)
{
	unpack_check(n < lengthof(common_words));
	if (strchr(common_words[n], ':') == NULL)
		return common_words[n];
	return unpack_key(in, common_words[n], unpack_count(in, PG_UINT32_MAX) >> FORM_BITS);
}

const char *
unpack_text(Unpacker *in)
{
	uint64 start = in->format == PACK_SHORT ? unpack_count(in, PG_UINT32_MAX) : TEXT_PLAIN;
	size_t n = start >> FORM_BITS;

	switch ((TextForm) (start - (n << FORM_BITS)))
	{
		case TEXT_KEY:
			return unpack_key(in, "", n);
		case TEXT_WORD:
			return unpack_word(in, n);
		case TEXT_UUID:
			return format_uuid(unpack_bytes(in, UUID_LEN));
		case TEXT_PLAIN:
			break;
	}
	return from_utf8((const char *) unpack_bytes(in, strnlen(in->next, in->end - in->next) + 1));
}

static void
unpack_pairs(Unpacker *in, Count *pairs, int count)
{
	for (int i = 0; i < count; i++)
	{
		pairs[i].key = unpack_text(in);
		pairs[i].value = unpack_int(in);
	}
}

Tally
unpack_tally(Unpacker *in)
{
	int size = unpack_length(in);
	Tally tally = {palloc(size * sizeof(Count)), size, size};

	unpack_pairs(in, tally.counts, size);
	if (needs_conversion())
		qsort(tally.counts, size, sizeof(Count), compare_keys);
	for (int i = 1; i < size; i++)
		unpack_check(strcmp(tally.counts[i - 1].key, tally.counts[i].key) < 0);
	return tally;
}

static Bonuses
unpack_bonuses(Unpacker *in)
{
	Bonuses bonuses = {.count = (int) unpack_count(in, MAX_BONUS_PROPERTIES)};

	unpack_pairs(in, bonuses.properties, bonuses.count);
	return bonuses;
}

static void
unpack_member(Unpacker *in, const Member *member, void *record)
{
	const char *text;

	switch (member->type)
	{
		case MEMBER_KEY:
		case MEMBER_TEXT:
			text = unpack_text(in);
			member_at(const char *, record, member) =
				member->optional && *text == '\0' ? NULL : text;
			break;
		case MEMBER_BOOL:
			member_at(bool, record, member) = unpack_count(in, 1) == 1;
			break;
		case MEMBER_INT32:
			member_at(int32, record, member) = (int32) unpack_count(in, PG_INT32_MAX);
			break;
		case MEMBER_INT64:
		case MEMBER_TIME:
			member_at(int64, record, member) = unpack_int(in);
			break;
		case MEMBER_TALLY:
			member_at(Tally, record, member) = unpack_tally(in);
			break;
		case MEMBER_BONUSES:
			member_at(Bonuses, record, member) = unpack_bonuses(in);
			break;
		default:
			elog(ERROR, "member %s cannot be unpacked", member->name);
	}
}

bytea *
tally_to_column(const Tally *tally)
{
	StringInfoData out;

	if (tally->size == 0)
		return NULL;
	pack_begin(&out, PACK_PLAIN);
	pack_tally(&out, tally);
	return pack_end(&out);
}

bytea *
bonuses_to_column(const Bonuses *bonuses)
{
	StringInfoData out;

	if (bonuses->count == 0)
		return NULL;
	pack_begin(&out, PACK_PLAIN);
	pack_bonuses(&out, bonuses);
	return pack_end(&out);
}

Tally
tally_from_column(const bytea *packed)
{
	Unpacker in;

	if (packed == NULL)
		return (Tally){0};
	in = unpack_begin(packed);
	return unpack_tally(&in);
}

Bonuses
bonuses_from_column(const bytea *packed)
{
	Unpacker in;

	if (packed == NULL)
		return (Bonuses){0};
	in = unpack_begin(packed);
	return unpack_bonuses(&in);
}

void
pack_item_parts(StringInfo out, const GameItem *item, int parts)
{
	foreach_member(member, item_members)
	{
		if (member->part & parts)
			pack_member(out, member, item);
	}
}

GameItem *
unpack_item_parts(Unpacker *in, const char *id, int parts)
{
	GameItem *item = palloc0(sizeof(GameItem));

	item->id = id;
	foreach_member(member, item_members)
	{
		if (member->part & parts)
			unpack_member(in, member, item);
	}
	return item;
}
