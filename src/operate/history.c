/*
 * history.c
 *		A journal entry in words.
 *
 * A new kind of key in a book gets its words from a row of change_wordings, and
 * a new part of an item from a row of item_wordings.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "engine/action.h"
#include "engine/deadlines.h"
#include "engine/milestones.h"
#include "engine/player_debts.h"
#include "engine/queues.h"
#include "engine/uses.h"
#include "pg/compat.h"
#include "pg/numbers.h"
#include "pg/wrap.h"
#include "rules/luck.h"
#include "store/entry.h"
#include "store/pack.h"
#include "store/repairs.h"

/* The lines of one entry */
typedef struct Details
{
	StringInfoData text;
	int width;
} Details;

/* How to word the change of a key that starts with the prefix */
typedef struct ChangeWording
{
	const char *prefix;
	const char *pattern; /* with {key} for the rest of the key, {before} and {after} */
	const char *(*reword_key)(const char *key); /* or NULL to show it as it is */
	const char *silent_in;                      /* an action of which it is no news, or NULL */
} ChangeWording;

/* How to word the change of one part of an item that stays */
typedef struct ItemWording
{
	int part;
	const char *(*word)(const GameItem *before, const GameItem *after);
} ItemWording;

/* The key is MODE:PART, where the mode may have colons of its own. */
static const char *
word_adopted_part(const char *key)
{
	const char *colon = strrchr(key, ':');
	const char *mode;

	if (colon == NULL)
		return key;
	mode = pnstrdup(key, colon - key);
	return strcmp(colon + 1, "1") == 0 ? mode : psprintf("%s, part %s", mode, colon + 1);
}

/* The key is TABLE/PLACE/OUTCOME/..., as rules/luck.h has it. */
static const char *
word_loot_entry(const char *key)
{
	const char *place = strchr(key, '/');
	const char *outcome = place ? strchr(place + 1, '/') : NULL;

	if (outcome == NULL)
		return key;
	return psprintf("%s in %s", pnstrdup(outcome + 1, strcspn(outcome + 1, "/")),
					pnstrdup(key, place - key));
}

/* The key is RESOURCE/MODE. */
static const char *
word_debt(const char *key)
{
	const char *mode = strchr(key, '/');

	return mode ? psprintf("%s in %s", pnstrdup(key, mode - key), mode + 1) : key;
}

/* The first that matches is used, and the last matches any key. */
static const ChangeWording change_wordings[] = {
	{"adopted:", "adopted into {key}", word_adopted_part},
	{"apotheoses:", "apotheosis {after} in {key}"},
	{DEBT_PREFIX, "debt of {key}: {before} -> {after}", word_debt},
	{DRAWN_PREFIX, "drawn {key}: {before} -> {after}", word_loot_entry},
	{MISSES_PREFIX, "misses of {key}: {before} -> {after}", word_loot_entry},
	{SHARED_MISSES_PREFIX, "misses of {key}: {before} -> {after}"},
	{"switches:", "switched to {key}"},
	{"unlocked:", "unlocked mode {key}", .silent_in = "switch_mode"}, /* the one left stays open */
	{"", "{key} {before} -> {after}"},
};

static const char *
word_level(const GameItem *before, const GameItem *after)
{
	return psprintf("+%d -> +%d", before->level, after->level);
}

static const char *
word_bonuses(const GameItem *before, const GameItem *after)
{
	const char *words = "now has no properties";

	for (int i = 0; i < after->bonuses.count; i++)
		words = psprintf("%s%s %s " INT64_FORMAT, i > 0 ? words : "now has", i > 0 ? "," : "",
						 after->bonuses.properties[i].key, after->bonuses.properties[i].value);
	return words;
}

static const char *
word_slot(const GameItem *before, const GameItem *after)
{
	return after->slot != NULL ? psprintf("in %s", after->slot) : "unequipped";
}

static const char *
word_lock(const GameItem *before, const GameItem *after)
{
	return after->locked ? "locked" : "unlocked";
}

static const char *
word_binding(const GameItem *before, const GameItem *after)
{
	return after->slot != NULL ? psprintf("in %s, and bound", after->slot) : "bound";
}

static const char *
word_attributes(const GameItem *before, const GameItem *after)
{
	Tally moved = tally_copy(&after->attribute_changes);
	const char *words = NULL;

	(void) tally_add_all(&moved, &before->attribute_changes, -1);
	foreach_count(count, &moved)
		words = psprintf("%s%s%+lld %s", words ? words : "", words ? ", " : "",
						 (long long) count->value, key_after_amount(count->key));
	return words ? words : "stays as it was";
}

static const char *
word_data(const GameItem *before, const GameItem *after)
{
	return after->data != NULL ? "has new data" : "has no data";
}

static const char *
word_deadline(const GameItem *before, const GameItem *after)
{
	return "expires sooner";
}

/* Of the parts that changed, only the first here is told. */
static const ItemWording item_wordings[] = {
	{ITEM_LEVEL, word_level}, {ITEM_BONUSES, word_bonuses},   {ITEM_ATTRIBUTES, word_attributes},
	{ITEM_DATA, word_data},   {ITEM_BOUND, word_binding},     {ITEM_SLOT, word_slot},
	{ITEM_LOCKED, word_lock}, {ITEM_DEADLINE, word_deadline},
};

static void
add_line(Details *details, const char *line)
{
	CHECK_FOR_INTERRUPTS();
	append_wrapped(&details->text, line, details->width);
}

/* If the text starts with the prefix, move past that. */
static bool
skip_prefix(const char **text, const char *prefix)
{
	size_t length = strlen(prefix);

	if (strncmp(*text, prefix, length) != 0)
		return false;
	*text += length;
	return true;
}

static const char *
fill_pattern(const char *pattern, const char *key, const Change *change)
{
	StringInfoData words;

	initStringInfo(&words);
	while (*pattern != '\0')
	{
		if (skip_prefix(&pattern, "{key}"))
			appendStringInfoString(&words, key);
		else if (skip_prefix(&pattern, "{before}"))
			appendStringInfo(&words, INT64_FORMAT, change->before);
		else if (skip_prefix(&pattern, "{after}"))
			appendStringInfo(&words, INT64_FORMAT, change->after);
		else
			appendStringInfoChar(&words, *pattern++);
	}
	return words.data;
}

/* Of a job's numbers, what it does and how it was rushed are told. */
static void
add_job_change(Details *details, const Change *change)
{
	const char *name = after_prefix(change->key, JOB_PREFIX);
	char *term;
	long long seq = name ? strtoll(name, &term, 10) : 0;

	if (name != NULL && after_prefix(term, "/" JOB_DOES) != NULL)
		add_line(details, psprintf("job %lld (%s) %s", seq, strrchr(term, '/') + 1,
								   change->after ? "queued" : "ended"));
	else if (name != NULL && strcmp(term, "/" JOB_RUSHED) == 0 && change->after > 0)
		add_line(details, psprintf("job %lld shortened", seq));
}

static void
add_change(Details *details, const Change *change, const char *action)
{
	const ChangeWording *wording = change_wordings;
	const char *key = change->key;
	const char *job_mark = change->book == BOOK_LUCK ? strchr(key, '@') : NULL;

	if (change->book == BOOK_PARCELS && skip_prefix(&key, "parcel:"))
	{
		add_line(details, psprintf("parcel %s %s", key,
								   change->before == 0  ? "sent"
								   : change->after == 0 ? "ended"
														: "changed"));
		return;
	}

	if (change->book == BOOK_PROGRESS && is_of_job(key))
	{
		add_job_change(details, change);
		return;
	}
	if (change->book == BOOK_MILESTONES)
	{
		if (is_track_level(key) && change->after > 0)
			add_line(details, psprintf("%.*s reached level " INT64_FORMAT, (int) strcspn(key, "/"),
									   key, change->after));
		return;
	}

	/* Of the numbers that count an action's uses, one tells it all. */
	if (change->book == BOOK_USES)
	{
		if (counts_all_uses(key))
			add_line(details, fill_pattern("uses {before} -> {after}", key, change));
		return;
	}

	if (change->book == BOOK_RECORDS && skip_prefix(&key, DEADLINE_PREFIX))
	{
		if (change->after != 0)
			add_line(details,
					 psprintf("%.*s until %s", (int) strcspn(key, "/"), key,
							  timestamptz_to_str(change->after / USECS_PER_SEC * USECS_PER_SEC)));
		return;
	}

	if (job_mark != NULL)
		key = job_mark + 1;
	if ((change->book == BOOK_LUCK && strstr(key, COPY_NOTE_MARK) != NULL) ||
		(change->book == BOOK_RECORDS && skip_prefix(&key, EXPIRED_PREFIX)))
		return;

	while (!skip_prefix(&key, wording->prefix))
		wording++;
	if (wording->silent_in != NULL && strcmp(action, wording->silent_in) == 0)
		return;
	if (wording->reword_key != NULL)
		key = wording->reword_key(key);
	if (job_mark != NULL)
		key = psprintf("%s for job %.*s", key, (int) (job_mark - change->key), change->key);
	add_line(details, fill_pattern(wording->pattern, key, change));
}

static const char *
word_item_change(const ItemChange *change)
{
	const GameItem *after = change->after;

	if (after == NULL)
		return change->expired ? "expired" : "left";
	if (change->before == NULL)
		return change->parts & ITEM_LEVEL
				   ? psprintf("arrived: +%d %s", after->level, after->template_key)
				   : psprintf("arrived: %s", after->template_key);
	for (size_t i = 0; i < lengthof(item_wordings); i++)
	{
		if (change->parts & item_wordings[i].part)
			return item_wordings[i].word(change->before, after);
	}
	return "stays as it was";
}

/* Shorter keys come first, as in the journal's column "moved". */
static int
compare_as_jsonb_keys(const void *a, const void *b)
{
	const char *left = ((const Count *) a)->key;
	const char *right = ((const Count *) b)->key;

	if (strlen(left) != strlen(right))
		return strlen(left) < strlen(right) ? -1 : 1;
	return strcmp(left, right);
}

static void
add_moved(Details *details, const Entry *entry)
{
	Tally net = entry_moved(entry);

	if (net.size > 1)
		qsort(net.counts, net.size, sizeof(Count), compare_as_jsonb_keys);
	foreach_count(count, &net)
		add_line(details,
				 psprintf("%+lld %s", (long long) count->value, key_after_amount(count->key)));
}

/* The purpose of a quest's roll would only repeat the action's name. */
static char *
word_chance(const Roll *roll)
{
	Numeric percent = DatumGetNumeric(DirectFunctionCall2(
		numeric_mul, NumericGetDatum(fraction_to_numeric(roll->favourable, roll->range)),
		NumericGetDatum(int64_to_numeric(100))));
	const char *what = "";

	if (roll->outcome != NULL)
		what = psprintf(" %s", roll->outcome);
	else if (roll->value != 0)
		what = psprintf(" +" INT64_FORMAT, roll->value);
	else if (strcmp(roll->purpose, "finish") != 0)
		what = psprintf(" %s", roll->purpose);
	return psprintf("%s%s at %s%%", roll->draw < roll->favourable ? "won" : "lost", what,
					numeric_normalize(percent));
}

/* Chances that read the same are told once, with their number, where the first came. */
static void
add_chances(Details *details, const RollLog *log)
{
	Tally times = {0};
	List *lines = NIL;

	for (int i = 0; i < log->count; i++)
	{
		char *line;
		int64 earlier;

		CHECK_FOR_INTERRUPTS();
		if (log->rolls[i].kind != ROLL_CHANCE)
			continue;
		line = word_chance(&log->rolls[i]);
		earlier = tally_get(&times, line);
		if (earlier == 0)
			lines = lappend(lines, line);
		tally_set(&times, line, earlier + 1);
	}
	foreach_ptr(const char, line, lines)
	{
		int64 count = tally_get(&times, line);

		add_line(details, count > 1 ? psprintf("%s x" INT64_FORMAT, line, count) : line);
	}
}

static void
add_resources(Details *details, Tally resources, const char *verb)
{
	if (resources.size > 0)
		add_line(details, psprintf("%s %s", verb, tally_describe(&resources)));
}

/* A long list would bury the rest, and the view compensations has it. */
static void
add_compensated(Details *details, const Entry *entry)
{
	Tally parts = tally_after_prefix(&entry->notes, COMPENSATED_NOTE);
	long long first = parts.size > 0 ? strtoll(parts.counts[0].key, NULL, 10) : 0;
	long long last = parts.size > 0 ? strtoll(parts.counts[parts.size - 1].key, NULL, 10) : 0;

	if (first != last)
		add_line(details, psprintf("for entries from seq %lld to %lld", first, last));
	else if (first != 0)
		add_line(details, psprintf("for seq %lld", first));
}

static const char *
word_company(const Entry *entry)
{
	if (!is_trade_action(entry->action))
		return "in a party";
	return psprintf("with %s", entry->counterparty ? entry->counterparty : "an erased character");
}

static void
add_entry(Details *details, const Entry *entry)
{
	Tally milestones = tally_after_prefix(&entry->notes, MILESTONE_NOTE);
	Tally modifiers = tally_after_prefix(&entry->notes, MODIFIER_NOTE);
	List *items = entry_item_changes(entry);
	Tally lost_by_parcel = tally_after_prefix(&entry->notes, EXPIRED_ITEMS_NOTE);

	add_line(details, psprintf("%s, rules v%d", entry->mode, entry->rules_version));
	if (entry->counterparty_seq != 0)
		add_line(details, word_company(entry));
	if (entry->reverses != 0)
		add_line(details, psprintf("reverses seq " INT64_FORMAT, entry->reverses));
	add_compensated(details, entry);

	add_moved(details, entry);
	add_resources(details, entry_expired(entry), "expired");
	add_resources(details, entry_repaid(entry), "repaid");
	add_resources(details, tally_after_prefix(&entry->notes, MINTED_NOTE),
				  is_trade_action(entry->action) ? "the game gave" : "mailed");
	add_resources(details, tally_after_prefix(&entry->notes, BURNT_NOTE), "burnt");
	foreach_count(lost, &lost_by_parcel)
		add_line(details, psprintf(INT64_FORMAT " item%s expired in parcel %s", lost->value,
								   lost->value > 1 ? "s" : "", lost->key));
	foreach_ptr(const Change, change, entry->changes)
		add_change(details, change, entry->action);
	foreach_ptr(const ItemChange, change, items)
		add_line(details, psprintf("%s %s", change->item_id, word_item_change(change)));
	add_chances(details, &entry->rolls);
	foreach_count(milestone, &milestones)
		add_line(details, psprintf("milestone %s paid", milestone->key));
	foreach_count(modifier, &modifiers)
		add_line(details, psprintf("modifier %s", modifier->key));

	if (entry->operator_name != NULL)
		add_line(details, psprintf("by %s", entry->operator_name));
	if (entry->reason != NULL)
		add_line(details, psprintf("\"%s\"", entry->reason));
}

#define TEXT_ARGUMENT(n) (PG_ARGISNULL(n) ? NULL : text_to_cstring(PG_GETARG_TEXT_PP(n)))
#define INT8_ARGUMENT(n) (PG_ARGISNULL(n) ? 0 : PG_GETARG_INT64(n))

PG_FUNCTION_INFO_V1(gr_word_entry);

/* After the width, the arguments are columns of the journal. */
Datum
gr_word_entry(PG_FUNCTION_ARGS)
{
	Details details = {.width = PG_GETARG_INT32(0)};
	Entry entry = {.rules_version = PG_GETARG_INT32(2),
				   .mode = TEXT_ARGUMENT(3),
				   .action = TEXT_ARGUMENT(4),
				   .item_id = TEXT_ARGUMENT(5),
				   .counterparty = TEXT_ARGUMENT(6),
				   .counterparty_seq = INT8_ARGUMENT(7),
				   .reverses = INT8_ARGUMENT(8),
				   .operator_name = TEXT_ARGUMENT(9),
				   .reason = TEXT_ARGUMENT(10)};

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || entry.mode == NULL || entry.action == NULL)
		PG_RETURN_NULL();
	unpack_entry_body(PG_GETARG_BYTEA_PP(1), &entry);

	initStringInfo(&details.text);
	add_entry(&details, &entry);
	PG_RETURN_TEXT_P(cstring_to_text_with_len(details.text.data, details.text.len));
}
