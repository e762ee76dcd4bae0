/*
 * import_member.c
 *		Reading the members of a stored struct from an exported character.
 *
 * Whatever is accepted here must pack, and unpack again.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "engine/item_edit.h"
#include "operate/document.h"

#define MAX_COMPOUND_KEY_BYTES 512

static bool
is_key(const char *text)
{
	size_t length = 0;

	while ((unsigned char) text[length] >= ' ')
		length++;
	return text[length] == '\0' && length > 0 && length <= MAX_COMPOUND_KEY_BYTES;
}

const char *
record_key(JsonRecord *record, const char *key)
{
	const char *text = record_text(record, key);

	check_record(is_key(text), record, key, "be a key");
	return text;
}

/* store_character() turns the error of a bad one into its own. */
TimestampTz
record_time(JsonRecord *record, const char *key)
{
	return DatumGetTimestampTz(
		DirectFunctionCall3(timestamptz_in, CStringGetDatum(record_text(record, key)),
							ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
}

static int
compare_keys(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(a), lfirst(b));
}

Tally
record_tally(JsonRecord *record, const char *key, int64 least, int64 most)
{
	JsonRecord numbers = record_object(record, key);
	List *keys = record_keys(&numbers, PG_INT32_MAX);
	Tally tally = {0};

	/* A tally grows quickly only at its end. */
	list_sort(keys, compare_keys);
	foreach_ptr(const char, name, keys)
	{
		check_record(is_key(name), record, key, "have keys without control characters");
		tally_put(&tally, name, record_int(&numbers, name, least, most));
	}
	return tally;
}

static Bonuses
record_bonuses(JsonRecord *record)
{
	List *elements = record_array(record, "bonus_properties", MAX_BONUS_PROPERTIES);
	Bonuses bonuses = {0};

	foreach_ptr(const JsonbValue, element, elements)
	{
		JsonRecord bonus = open_record(element, "a bonus property");
		Count *property = &bonuses.properties[bonuses.count++];

		property->key = record_key(&bonus, "property");
		property->value = record_int(&bonus, "value", PG_INT32_MIN, PG_INT32_MAX);
		close_record(&bonus);
	}
	return bonuses;
}

static void
read_member(JsonRecord *record, const Member *member, void *row, int64 last_seq)
{
	const char *name = member->name;

	switch (member->type)
	{
		case MEMBER_TEXT:
			if (member->json)
			{
				member_at(const char *, row, member) = record_item_data(record, name);
				break;
			}
			member_at(const char *, row, member) = record_text(record, name);
			check_record(member->optional || *member_at(char *, row, member) != '\0', record, name,
						 "not be empty");
			check_quota((int64) strlen(member_at(char *, row, member)), member->max,
						psprintf("bytes in %s", name));
			break;
		case MEMBER_KEY:
			member_at(const char *, row, member) = record_key(record, name);
			break;
		case MEMBER_BOOL:
			member_at(bool, row, member) = record_flag(record, name);
			break;
		case MEMBER_INT32:
			member_at(int32, row, member) =
				(int32) record_int(record, name, member->min, member->max);
			break;
		case MEMBER_INT64:
		case MEMBER_SEQ:
			member_at(int64, row, member) = record_int(
				record, name, member->min, member->type == MEMBER_SEQ ? last_seq : member->max);
			break;
		case MEMBER_TIME:
			member_at(TimestampTz, row, member) = record_time(record, name);
			break;
		case MEMBER_TALLY:
			member_at(Tally, row, member) = record_tally(record, name, member->min, member->max);
			break;
		case MEMBER_BONUSES:
			member_at(Bonuses, row, member) = record_bonuses(record);
			break;
		case MEMBER_BYTES:
			elog(ERROR, "member %s has no form in JSON", name);
	}
}

/* Those members that no journal entry records.  The row starts zeroed. */
void
read_members(JsonRecord *record, const Member *members, void *row, int64 last_seq)
{
	foreach_member(member, members)
	{
		if (member->part == 0 && (!member->optional || record_member(record, member->name) != NULL))
			read_member(record, member, row, last_seq);
	}
}

/* The inverse of json_item().  Returns the ITEM_* parts that the record has, be they null. */
int
read_item_parts(JsonRecord *record, GameItem *item)
{
	int parts = 0;

	record->refuses_nulls = true;
	foreach_member(member, item_members)
		parts |=
			member->part != 0 && record_member(record, member->name) != NULL ? member->part : 0;

	record->refuses_nulls = false;
	foreach_member(member, item_members)
	{
		if ((member->part & parts) && ((member->part == ITEM_KIND && !member->optional) ||
									   record_member(record, member->name) != NULL))
			read_member(record, member, item, 0);
	}
	close_record(record);
	return parts;
}
