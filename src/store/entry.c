/*
 * entry.c
 *		The packed body of a journal entry.
 *
 * In the terms of pack.c, the body is a series of sections, each a count that
 * names it and then its content.  An empty section is left out, so new ones can
 * be added without touching old entries.
 *
 * An item id or a request id that is a UUID takes 16 bytes here, and 37 as text.  So
 * those come first in the body, and their columns are left null.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "pg/compat.h"
#include "pg/json.h"
#include "rules/exact.h"
#include "store/entry.h"
#include "store/pack.h"
#include "store/uuids.h"

typedef enum Section
{
	SECTION_REFUNDABLE = 1, /* only in format 1 */
	SECTION_PAID = 2,
	SECTION_GAINED = 3,
	SECTION_ACCRUED = 4,
	SECTION_CHANGES = 5,
	SECTION_ITEMS = 6,
	SECTION_ROLLS = 7,
	SECTION_NOTES = 8,
	SECTION_RESULT = 9,
	SECTION_EXPIRED = 10,
	SECTION_EXPIRED_ITEMS = 11
} Section;

/* A body of format 2 opens with these, and then the UUIDs. */
#define REFUNDABLE 0x01
#define ITEM_UUID 0x02
#define REQUEST_UUID 0x04

/*
 * A section, or the kind of a value, is in the lowest bits of its count.  The others may hold
 * what would follow it: the length of a list, or one more than a number below SMALL_NUMBERS.
 */
#define KIND_BITS 4
#define KIND_MASK 0x0f
#define SMALL_NUMBERS 1000

/* An item change begins with its ITEM_* parts, shifted past these. */
#define HAS_BEFORE 0x01
#define HAS_AFTER 0x02
#define PARTS_SHIFT 2

/* A roll begins with its kind and these. */
#define SAME_DICE 0x04    /* it has the subject and purpose of the one before */
#define NAMED_CHANCE 0x08 /* it is a chance with an outcome */
#define IN_PERCENT 0x10   /* its range is DECIMAL_ONE, and its favourable a count of PERCENT */

#define PERCENT (DECIMAL_ONE / 100)

/* In place of VALUE_DECIMAL, before a count of PERCENT */
#define PERCENT_VALUE KIND_MASK

static bool
is_whole_percent(int64 decimal)
{
	return decimal >= 0 && decimal % PERCENT == 0;
}

static int64
unpack_percent(Unpacker *in)
{
	return (int64) unpack_count(in, PG_INT64_MAX / PERCENT) * PERCENT;
}

static void
pack_opening(StringInfo out, const Entry *entry)
{
	pg_uuid_t item;
	pg_uuid_t request;
	int flags = (entry->refundable ? REFUNDABLE : 0) |
				(parse_uuid(entry->item_id, &item) ? ITEM_UUID : 0) |
				(parse_uuid(entry->request_id, &request) ? REQUEST_UUID : 0);

	pack_count(out, flags);
	if (flags & ITEM_UUID)
		appendBinaryStringInfo(out, (const char *) item.data, UUID_LEN);
	if (flags & REQUEST_UUID)
		appendBinaryStringInfo(out, (const char *) request.data, UUID_LEN);
}

static void
pack_tally_section(StringInfo out, Section section, const Tally *tally)
{
	if (tally->size == 0)
		return;
	pack_count(out, section);
	pack_tally(out, tally);
}

/* Open a section that is a list.  Returns false if it is empty. */
static bool
pack_list_section(StringInfo out, Section section, int length)
{
	if (length == 0)
		return false;
	pack_count(out, (uint64) length << KIND_BITS | section);
	return true;
}

static void
pack_change(StringInfo out, const Change *change)
{
	pack_count(out, change->book);
	pack_text(out, change->key);
	pack_int(out, change->before);
	pack_int(out, change->after);
}

static Change *
unpack_change(Unpacker *in)
{
	Change *change = palloc(sizeof(Change));

	change->book = (Book) unpack_count(in, NUM_BOOKS - 1);
	change->key = unpack_text(in);
	change->before = unpack_int(in);
	change->after = unpack_int(in);
	return change;
}

/* The item that the entry's own column names is packed with an empty id. */
static void
pack_item_change(StringInfo out, const Entry *entry, const ItemChange *change)
{
	bool named = entry->item_id != NULL && strcmp(entry->item_id, change->item_id) == 0;

	pack_count(out, (change->parts << PARTS_SHIFT) | (change->before ? HAS_BEFORE : 0) |
						(change->after ? HAS_AFTER : 0));
	pack_text(out, named ? "" : change->item_id);
	if (change->before != NULL)
		pack_item_parts(out, change->before, change->parts);
	if (change->after != NULL)
		pack_item_parts(out, change->after, change->parts);
}

static ItemChange *
unpack_item_change(Unpacker *in, const Entry *entry)
{
	ItemChange *change = palloc0(sizeof(ItemChange));
	int flags = (int) unpack_count(in, (ITEM_ALL_PARTS << PARTS_SHIFT) | HAS_BEFORE | HAS_AFTER);
	const char *id = unpack_text(in);

	change->item_id = *id == '\0' && entry->item_id != NULL ? entry->item_id : id;
	change->parts = flags >> PARTS_SHIFT;
	if (flags & HAS_BEFORE)
		change->before = unpack_item_parts(in, change->item_id, change->parts);
	if (flags & HAS_AFTER)
		change->after = unpack_item_parts(in, change->item_id, change->parts);

	/* An item that arrives or leaves is recorded whole. */
	unpack_check((change->before && change->after) ||
				 ((change->before || change->after) && (change->parts & ITEM_KIND)));
	return change;
}

static ItemChange *
unpack_expired_item(Unpacker *in, const Entry *entry)
{
	ItemChange *change = unpack_item_change(in, entry);

	unpack_check(change->after == NULL);
	change->expired = true;
	return change;
}

static void
pack_roll(StringInfo out, const Roll *roll, const Roll *previous)
{
	bool same_dice = previous != NULL && strcmp(previous->subject, roll->subject) == 0 &&
					 strcmp(previous->purpose, roll->purpose) == 0;
	bool named = roll->kind == ROLL_CHANCE && roll->outcome != NULL;
	bool in_percent = roll->kind != ROLL_BETWEEN && roll->range == DECIMAL_ONE &&
					  is_whole_percent(roll->favourable);

	pack_count(out, roll->kind | (same_dice ? SAME_DICE : 0) | (named ? NAMED_CHANCE : 0) |
						(in_percent ? IN_PERCENT : 0));
	if (!same_dice)
	{
		pack_text(out, roll->subject);
		pack_text(out, roll->purpose);
	}
	pack_count(out, roll->attempt);
	if (!in_percent)
		pack_count(out, roll->range);
	pack_count(out, roll->draw);
	if (roll->kind != ROLL_BETWEEN)
		pack_count(out, in_percent ? roll->favourable / PERCENT : roll->favourable);
	if (roll->kind == ROLL_PICK || named)
		pack_text(out, roll->outcome);
	else
		pack_int(out, roll->value);
}

static void
unpack_roll(Unpacker *in, RollLog *log)
{
	int flags = (int) unpack_count(in, IN_PERCENT | NAMED_CHANCE | SAME_DICE | ROLL_BETWEEN);
	Roll roll = {.kind = (RollKind) (flags & (SAME_DICE - 1)), .favourable = 1};

	unpack_check(roll.kind <= ROLL_BETWEEN && (log->count > 0 || !(flags & SAME_DICE)));
	roll.subject = flags & SAME_DICE ? log->rolls[log->count - 1].subject : unpack_text(in);
	roll.purpose = flags & SAME_DICE ? log->rolls[log->count - 1].purpose : unpack_text(in);
	roll.attempt = (int64) unpack_count(in, PG_INT64_MAX);
	roll.range = flags & IN_PERCENT ? DECIMAL_ONE : (int64) unpack_count(in, PG_INT64_MAX);
	roll.draw = (int64) unpack_count(in, PG_INT64_MAX);
	unpack_check(roll.range > 0);
	if (roll.kind != ROLL_BETWEEN)
		roll.favourable =
			flags & IN_PERCENT ? unpack_percent(in) : (int64) unpack_count(in, PG_INT64_MAX);
	if (roll.kind == ROLL_PICK || (flags & NAMED_CHANCE))
		roll.outcome = unpack_text(in);
	else
		roll.value = unpack_int(in);
	log_roll(log, &roll);
}

static void
pack_value(StringInfo out, const Value *value)
{
	if (value->kind == VALUE_DECIMAL && is_whole_percent(value->as.number))
	{
		pack_count(out, PERCENT_VALUE);
		pack_count(out, value->as.number / PERCENT);
		return;
	}
	if ((value->kind == VALUE_BOOL || value->kind == VALUE_INT) && value->as.number >= 0 &&
		value->as.number < SMALL_NUMBERS)
	{
		pack_count(out, (value->as.number + 1) << KIND_BITS | value->kind);
		return;
	}
	pack_count(out, value->kind);
	switch (value->kind)
	{
		case VALUE_NULL:
		case VALUE_PAID:
			break;
		case VALUE_BOOL:
		case VALUE_INT:
		case VALUE_DECIMAL:
		case VALUE_TIME:
			pack_int(out, value->as.number);
			break;
		case VALUE_TEXT:
			pack_text(out, value->as.text);
			break;
		case VALUE_BUNDLE:
			pack_tally(out, &value->as.bundle);
			break;
		case VALUE_JSON:
			pack_text(out, JsonbToCString(NULL, &value->as.json->root, 0));
			break;
		case VALUE_NUMERIC:
			elog(ERROR, "an action's result cannot hold a numeric");
	}
}

static Value
unpack_value(Unpacker *in)
{
	int64 start = (int64) unpack_count(in, SMALL_NUMBERS << KIND_BITS | KIND_MASK);
	Value value = {(ValueKind) (start & KIND_MASK)};

	if (start == PERCENT_VALUE)
		return (Value){VALUE_DECIMAL, .as.number = unpack_percent(in)};
	unpack_check(start <= VALUE_PAID || value.kind == VALUE_BOOL || value.kind == VALUE_INT);
	if (start > KIND_MASK)
		value.as.number = (start >> KIND_BITS) - 1;
	else if (value.kind == VALUE_TEXT)
		value.as.text = unpack_text(in);
	else if (value.kind == VALUE_BUNDLE)
		value.as.bundle = unpack_tally(in);
	else if (value.kind == VALUE_JSON)
		value.as.json = text_to_jsonb(unpack_text(in));
	else if (value.kind != VALUE_NULL && value.kind != VALUE_PAID)
		value.as.number = unpack_int(in);
	return value;
}

bytea *
pack_entry_body(const Entry *entry)
{
	const Roll *rolls = entry->rolls.rolls;
	int nvalues = entry->request_id ? entry->result.count : 0;
	StringInfoData out;

	pack_begin(&out, PACK_SHORT);
	pack_opening(&out, entry);
	pack_tally_section(&out, SECTION_PAID, &entry->paid);
	pack_tally_section(&out, SECTION_GAINED, &entry->gained);
	pack_tally_section(&out, SECTION_ACCRUED, &entry->accrued);
	pack_tally_section(&out, SECTION_EXPIRED, &entry->expired);
	pack_tally_section(&out, SECTION_NOTES, &entry->notes);

	(void) pack_list_section(&out, SECTION_CHANGES, list_length(entry->changes));
	foreach_ptr(const Change, change, entry->changes)
		pack_change(&out, change);

	(void) pack_list_section(&out, SECTION_EXPIRED_ITEMS, list_length(entry->expired_items));
	foreach_ptr(const ItemChange, change, entry->expired_items)
		pack_item_change(&out, entry, change);

	(void) pack_list_section(&out, SECTION_ITEMS, list_length(entry->items));
	foreach_ptr(const ItemChange, change, entry->items)
		pack_item_change(&out, entry, change);

	if (pack_list_section(&out, SECTION_ROLLS, entry->rolls.count))
		appendBinaryStringInfo(&out, (const char *) entry->secret_tag, SECRET_TAG_BYTES);
	for (int i = 0; i < entry->rolls.count; i++)
		pack_roll(&out, &rolls[i], i > 0 ? &rolls[i - 1] : NULL);

	(void) pack_list_section(&out, SECTION_RESULT, nvalues);
	for (int i = 0; i < nvalues; i++)
		pack_value(&out, &entry->result.values[i]);

	return pack_end(&out);
}

static void
unpack_rolls(Unpacker *in, Entry *entry, int count)
{
	memcpy(entry->secret_tag, unpack_bytes(in, SECRET_TAG_BYTES), SECRET_TAG_BYTES);
	while (count-- > 0)
		unpack_roll(in, &entry->rolls);
}

static int
list_section_length(Unpacker *in, int start)
{
	return in->format == PACK_SHORT ? start >> KIND_BITS : unpack_length(in);
}

static void
unpack_section(Unpacker *in, Entry *entry)
{
	int start = (int) unpack_count(in, PG_INT32_MAX);

	switch (start & KIND_MASK)
	{
		case SECTION_REFUNDABLE:
			entry->refundable = true;
			break;
		case SECTION_PAID:
			entry->paid = unpack_tally(in);
			break;
		case SECTION_GAINED:
			entry->gained = unpack_tally(in);
			break;
		case SECTION_ACCRUED:
			entry->accrued = unpack_tally(in);
			break;
		case SECTION_EXPIRED:
			entry->expired = unpack_tally(in);
			break;
		case SECTION_NOTES:
			entry->notes = unpack_tally(in);
			break;
		case SECTION_CHANGES:
			for (int left = list_section_length(in, start); left > 0; left--)
				entry->changes = lappend(entry->changes, unpack_change(in));
			break;
		case SECTION_ITEMS:
			for (int left = list_section_length(in, start); left > 0; left--)
				entry->items = lappend(entry->items, unpack_item_change(in, entry));
			break;
		case SECTION_EXPIRED_ITEMS:
			for (int left = list_section_length(in, start); left > 0; left--)
				entry->expired_items =
					lappend(entry->expired_items, unpack_expired_item(in, entry));
			break;
		case SECTION_ROLLS:
			unpack_rolls(in, entry, list_section_length(in, start));
			break;
		case SECTION_RESULT:
			for (int left = list_section_length(in, start); left > 0; left--)
				put_value(&entry->result, unpack_value(in));
			break;
		default:
			unpack_check(false);
	}
}

/* Fill in the ids that a body has in place of their columns.  Returns the rest of it. */
Unpacker
unpack_entry_ids(const bytea *body, Entry *entry)
{
	Unpacker in = unpack_begin(body);
	uint64 flags =
		in.format == PACK_SHORT ? unpack_count(&in, REFUNDABLE | ITEM_UUID | REQUEST_UUID) : 0;

	entry->refundable |= (flags & REFUNDABLE) != 0;
	if (flags & ITEM_UUID)
		entry->item_id = format_uuid(unpack_bytes(&in, UUID_LEN));
	if (flags & REQUEST_UUID)
		entry->request_id = format_uuid(unpack_bytes(&in, UUID_LEN));
	return in;
}

/* Fill in the body of an entry that has none yet, and has its column item_id. */
void
unpack_entry_body(const bytea *body, Entry *entry)
{
	Unpacker in = unpack_entry_ids(body, entry);

	while (in.next < in.end)
		unpack_section(&in, entry);
}

/* 0.1.0 did not mark the entries of these actions, though it recorded all that they did. */
bool
entry_is_refundable(const Entry *entry)
{
	static const char *const unmarked[] = {"award_kill", "destroy_item", "roll_loot", "sell",
										   "sell_item"};

	for (size_t i = 0; entry->action != NULL && i < lengthof(unmarked); i++)
	{
		if (strcmp(entry->action, unmarked[i]) == 0)
			return true;
	}
	return entry->refundable;
}

/* What time and the action did to items, in that order. */
List *
entry_item_changes(const Entry *entry)
{
	return entry->expired_items ? list_concat_copy(entry->expired_items, entry->items)
								: entry->items;
}

/* The resources that time took, from the wallet and from parcels. */
Tally
entry_expired(const Entry *entry)
{
	Tally all = tally_after_prefix(&entry->notes, EXPIRED_IN_PARCELS_NOTE);

	foreach_count(count, &entry->expired)
		tally_put(&all, count->key, saturating_add(tally_get(&all, count->key), count->value));
	return all;
}

static Tally
sum_repaid(const Entry *entry, bool with_accrued)
{
	Tally sum = {0};

	foreach_count(note, &entry->notes)
	{
		const char *key = after_prefix(note->key, REPAID_NOTE);

		if (key != NULL && (with_accrued || strchr(key, '/') != NULL))
			unpack_check(tally_add(&sum, pnstrdup(key, strcspn(key, "/")), note->value));
	}
	return sum;
}

/* What left the wallet to pay debts. */
Tally
entry_repaid(const Entry *entry)
{
	return sum_repaid(entry, true);
}

/* The part of the entry's gain that paid no debt. */
Tally
entry_kept(const Entry *entry)
{
	Tally repaid = sum_repaid(entry, false);

	return tally_shortfall(&repaid, &entry->gained);
}

/* What the entry did to the wallet, all told. */
Tally
entry_moved(const Entry *entry)
{
	Tally repaid = entry_repaid(entry);
	Tally net = {0};

	unpack_check(tally_add_all(&net, &entry->paid, -1) && tally_add_all(&net, &repaid, -1) &&
				 tally_add_all(&net, &entry->expired, -1) &&
				 tally_add_all(&net, &entry->accrued, 1) && tally_add_all(&net, &entry->gained, 1));
	return net;
}
