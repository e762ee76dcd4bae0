/*
 * checks.c
 *		The checks that many functions share, each with its one error.
 */
#include "postgres.h"

#include "mb/pg_wchar.h"

#include "csv/key.h"
#include "engine/checks.h"
#include "rules/left_out.h"
#include "pg/encoding.h"
#include "pg/numbers.h"
#include "rules/enhance.h"

/* Cut what a caller sent to a length that suits a message. */
const char *
shorten(const char *text)
{
	int length = (int) strnlen(text, MAX_ID_BYTES + 1);

	if (length <= MAX_ID_BYTES)
		return text;
	return psprintf("%.*s...", pg_mbcliplen(text, length, MAX_ID_BYTES), text);
}

const char *
check_id(const char *id, const char *name)
{
	size_t length = strlen(id);

	if (length == 0)
		refuse(REASON_invalid_argument,
			   "%s{argument} must not be empty" HINT "An id has 1 to %d bytes.", name,
			   MAX_ID_BYTES);
	if (length > MAX_ID_BYTES)
		check_quota((int64) length, MAX_ID_BYTES, psprintf("bytes in %s", name));
	if (strcmp(id, LEFT_OUT_TEXT) == 0)
		refuse(REASON_invalid_argument,
			   "%s{argument} must not be \"%s\"" HINT
			   "That stands for an argument that is left out.",
			   name, LEFT_OUT_TEXT);
	return id;
}

/* A name that a caller makes up, and that is stored beside the keys of the rules. */
const char *
check_key(const char *key, const char *name)
{
	const char *text = to_utf8(key);
	size_t length = strlen(text);

	if (length == 0 || (size_t) csv_key_length(text) != length)
		refuse(REASON_invalid_argument,
			   "%s{argument} must be a key, not \"%s\"" HINT
			   "A key has letters, digits and the marks _ - . :",
			   name, shorten(key));
	if (length > MAX_KEY_BYTES)
		check_quota((int64) length, MAX_KEY_BYTES, psprintf("bytes in %s", name));
	return key;
}

/* Rounded down to the places of a Decimal. */
Decimal
check_chance(Numeric given, const char *name)
{
	Decimal chance;

	if (!numeric_is_within(given, 0, 1))
		refuse(REASON_invalid_argument, "%s{argument} must be from 0 to 1, not %s" HINT "%s", name,
			   shorten(numeric_normalize(given)), "Write a chance of 20% as 0.2.");
	(void) numeric_to_scaled(given, DECIMAL_PLACES, &chance);
	return chance;
}

/* NULL is no reason. */
const char *
check_reason(const char *reason)
{
	if (reason != NULL)
		check_quota((int64) strlen(reason), MAX_REASON_BYTES, "bytes in reason");
	return reason;
}

void
check_at_least(int64 value, const char *name, int64 least)
{
	if (value < least)
		refuse(REASON_invalid_argument,
			   "%s{argument} must be at least %lld{least}, not %lld{actual}" HINT
			   "Pass a whole number of %lld or more.",
			   name, (long long) least, (long long) value, (long long) least);
}

Refusal *
quota_refusal(int64 count, int64 quota, const char *what)
{
	if (count <= quota)
		return NULL;
	return make_refusal(REASON_limit_exceeded,
						"%s{what}: %lld{count} is past the limit of %lld{limit}" HINT
						"Stay within %lld.",
						what, (long long) count, (long long) quota, (long long) quota);
}

void
check_quota(int64 count, int64 quota, const char *what)
{
	check_allowed(quota_refusal(count, quota, what));
}

void
check_fits(bool fits, const char *what)
{
	if (!fits)
		refuse(REASON_out_of_range,
			   "%s{what} is out of range" HINT "Use smaller numbers. An amount is at most %lld.",
			   what, (long long) PG_INT64_MAX);
}

/* The resources exist. */
void
check_grantable(const Ruleset *rules, const Tally *resources)
{
	foreach_count(count, resources)
		check_not_retired(find_row(rules->resources, count->key)->retired, "resource", count->key);
}

void
refuse_unknown_key(const char *key, const char *noun)
{
	refuse(REASON_no_such_key,
		   "%s{kind} \"%s{key}\" does not exist" HINT
		   "Use a key of the published rules. A draft counts once it is published.",
		   noun, shorten(key));
}

void *
rows_require(const Rows *sheet, const char *key, const char *noun)
{
	void *row = rows_find(sheet, key);

	if (row == NULL)
		refuse_unknown_key(key, noun);
	return row;
}

/* NULL names the default ladder. */
Ladder
require_ladder(const Ruleset *rules, const char *name)
{
	Ladder ladder = find_ladder(rules, name);

	if (ladder.count == 0 && name == NULL)
		refuse(REASON_no_such_key,
			   "%s{kind} \"%s{key}\" does not exist" HINT
			   "Pass the argument ladder, or name one in settings.default_ladder.",
			   "ladder", rules->settings->default_ladder);
	if (ladder.count == 0)
		refuse_unknown_key(name, "ladder");
	return ladder;
}

void
refuse_past_top(int32 level, int32 top)
{
	refuse(REASON_top_level,
		   "level %d{actual} is past the top level" HINT "The top level is %d{most}.", level, top);
}

void
require_sheet(int rows, const char *sheet)
{
	if (rows == 0)
		refuse(REASON_empty_sheet,
			   "the rules have no %s{sheet}" HINT "Fill the sheet %s, and publish it.", sheet,
			   sheet);
}

const CharacterLevel *
require_level(const Ruleset *rules, int32 level)
{
	check_at_least(level, "level", 1);
	require_sheet(rules->levels.count, "levels");
	if (level > rules->levels.count)
		refuse_past_top(level, rules->levels.count);
	return &rules->levels.rows[level - 1];
}

Refusal *
retired_refusal(bool retired, const char *noun, const char *key)
{
	if (!retired)
		return NULL;
	return make_refusal(REASON_retired,
						"%s{kind} \"%s{key}\" is retired" HINT
						"Players keep what they have of retired content, but get no more.",
						noun, key);
}

void
check_not_retired(bool retired, const char *noun, const char *key)
{
	check_allowed(retired_refusal(retired, noun, key));
}

Refusal *
locked_item_refusal(const GameItem *item)
{
	if (!item->locked)
		return NULL;
	return make_refusal(REASON_item_locked,
						"item \"%s{item_id}\" is locked" HINT
						"Unlock it with game_rules.unlock_item() first.",
						item->id);
}

void
check_not_locked(const GameItem *item)
{
	check_allowed(locked_item_refusal(item));
}

Refusal *
equipped_item_refusal(const GameItem *item)
{
	if (item->slot == NULL)
		return NULL;
	return make_refusal(REASON_item_equipped,
						"item \"%s{item_id}\" is equipped" HINT
						"Take it off with game_rules.unequip_item() first.",
						item->id);
}
