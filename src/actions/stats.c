/*
 * stats.c
 *		Changing a bounded stat, undoing that, and the character sheet.
 *
 * The changes of a stat that can still be undone form a stack.  A counter holds
 * the seq of the top one, and each entry notes the seq beneath it.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "rules/attributes.h"
#include "rules/formulas.h"
#include "store/journal.h"

/* Keys in an entry's notes */
#define UNDO_UNTIL "until"
#define BENEATH "beneath"

static const Stat *
arg_stat(const Call *call)
{
	const Stat *stat = require_row(call->rules->stats, arg_text(call, "stat"), "stat");

	check_not_retired(stat->retired, "stat", stat->key);
	return stat;
}

static void
apply_stat(Player *player, const Stat *stat, int32 value)
{
	Entry *entry = &player->entry;
	Tally *counters = player_book(player, BOOK_COUNTERS);
	int32 old_value = player_stat(player, stat);
	TimestampTz until =
		player->call->now + player->call->rules->settings->undo_seconds * USECS_PER_SEC;

	put_int(&entry->result, old_value);
	put_int(&entry->result, value);
	if (value == old_value)
		return;

	change_stat(player, stat, value);
	tally_put(&entry->notes, UNDO_UNTIL, until);
	tally_set(&entry->notes, BENEATH, tally_get(counters, undo_key(stat)));
	tally_set(counters, undo_key(stat), entry->seq);
	put_time(&entry->result, until);
}

static void
adjust_stat(Call *call, Player *player)
{
	const Stat *stat = arg_stat(call);
	int64 delta = arg_int(call, "delta");

	if (delta == 0)
		refuse(REASON_nothing_to_do, "delta must not be zero" HINT
									 "Pass the amount to add, or a negative one to take away.");
	apply_stat(player, stat, clamp_stat(stat, saturating_add(player_stat(player, stat), delta)));
}
SQL_ACTION(adjust_stat, .refundable = false);

static void
set_stat(Call *call, Player *player)
{
	const Stat *stat = arg_stat(call);
	int64 value = arg_int(call, "value");

	if (clamp_stat(stat, value) != value)
		refuse(REASON_invalid_argument,
			   "%s{stat} cannot be %lld{actual}" HINT "It goes from %d{least} to %d{most}.",
			   stat->key, (long long) value, stat->min_value, stat->max_value);
	check_expected(call, "expected_value", player_stat(player, stat), stat->key);
	apply_stat(player, stat, (int32) value);
}
SQL_ACTION(set_stat, .refundable = false, .effects = EFFECT(ADJUST_STATS));

/* NULL if the entry left the stat alone. */
static const Change *
change_of(const Entry *entry, const Stat *stat)
{
	const char *key = stat_key(stat);

	foreach_ptr(const Change, change, entry->changes)
	{
		if (change->book == BOOK_TRAITS && strcmp(change->key, key) == 0)
			return change;
	}
	return NULL;
}

/* The stat that an entry changed undoably, and how. */
static const Stat *
find_stat_change(const Ruleset *rules, const Entry *entry, const Change **change)
{
	if (tally_get_or(&entry->notes, UNDO_UNTIL, DT_NOEND) != DT_NOEND)
	{
		foreach_row(stat, rules->stats)
		{
			*change = change_of(entry, stat);
			if (*change != NULL)
				return stat;
		}
	}
	refuse(REASON_nothing_to_undo,
		   "entry %lld{seq} has no stat change to undo" HINT
		   "Pass the seq of an adjust_stat() or set_stat() that returned an undo_until.",
		   (long long) entry->seq);
}

static void
undo_stat_change(Call *call, Player *player)
{
	const Entry *done = arg_entry(player);
	const Change *change;
	const Stat *stat = find_stat_change(call->rules, done, &change);
	Tally *counters = player_book(player, BOOK_COUNTERS);
	TimestampTz until = tally_get(&done->notes, UNDO_UNTIL);
	bool on_top = tally_get(counters, undo_key(stat)) == done->seq;

	if (!on_top && read_reversal(player->character, done->seq) != NULL)
		refuse(REASON_already_reversed,
			   "entry %lld{seq} has already been undone" HINT "A change is undone only once.",
			   (long long) done->seq);
	if (call->now > until)
		raise_refusal(with_time(make_refusal(REASON_undo_expired,
											 "entry %lld{seq} could be undone until %s" HINT
											 "Make the opposite change instead.",
											 (long long) done->seq, timestamptz_to_str(until)),
								"expires_at", until));
	if (!on_top || stored_stat(player, stat) != change->after)
		refuse(REASON_changed_since,
			   "%s{stat} has changed again since entry %lld{seq}" HINT
			   "Undo a stat's changes newest first.",
			   stat->key, (long long) done->seq);

	put_int(&player->entry.result, player_stat(player, stat));
	change_stat(player, stat, change->before);
	put_int(&player->entry.result, player_stat(player, stat));
	tally_set(counters, undo_key(stat), tally_get(&done->notes, BENEATH));
	player->entry.reverses = done->seq;
}
SQL_ACTION(undo_stat_change, .refundable = false, .effects = EFFECT(ADJUST_STATS));

static void
stats(Call *call, Player *player)
{
	foreach_row(stat, call->rules->stats)
	{
		Row row = {0};

		put_text(&row, stat->key);
		put_int(&row, player_stat(player, stat));
		put_int(&row, stat->min_value);
		put_int(&row, stat->max_value);
		put_text(&row, stat->name);
		put_bool(&row, stat->retired);
		return_row(call, &row);
	}
}
SQL_READ(stats);

/* Return a line of the sheet, and take its stat out of the equipment's totals. */
static void
return_sheet_line(Call *call, const char *key, int32 own, Tally *equipment)
{
	int64 worn = tally_get(equipment, key);
	Row row = {0};

	put_text(&row, key);
	put_int(&row, own);
	put_int(&row, worn);
	put_int(&row, saturating_add(own, worn));
	return_row(call, &row);
	tally_set(equipment, key, 0);
}

/* The bounds hold for a character's own value; equipment can take the total past them. */
static void
character_sheet(Call *call, Player *player)
{
	AttributeList attributes = summed_attributes(call->rules);
	Tally equipment = equipment_totals(player);

	foreach_row(stat, call->rules->stats)
		return_sheet_line(call, stat->key, player_stat(player, stat), &equipment);
	foreach_row(attribute, attributes)
	{
		if (find_row(call->rules->stats, attribute->key) == NULL)
			return_sheet_line(call, attribute->key, 0, &equipment);
	}
	while (equipment.size > 0)
		return_sheet_line(call, equipment.counts[0].key, 0, &equipment);
}
SQL_READ(character_sheet);
