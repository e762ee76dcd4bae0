/*
 * refund_numbers.c
 *		Reversing what an entry did to the numbers in a character's books.
 *
 * How a number is reversed follows from its book and key, by the table "reversals".
 */
#include "postgres.h"

#include "common/int.h"

#include "engine/deadlines.h"
#include "engine/player_debts.h"
#include "engine/player_luck.h"
#include "engine/queues.h"
#include "engine/traits.h"
#include "engine/uses.h"
#include "operate/obstacles.h"
#include "operate/refund_numbers.h"
#include "rules/formulas.h"
#include "rules/luck.h"
#include "store/journal.h"

#define STAT_PREFIX "stat:"

typedef void (*Reverse)(Player *player, const Entry *done, const Change *change);

static int64
number_now(const Player *player, const Change *change)
{
	return book_number(player, change->book, change->key);
}

/* Set the number, if the refund allows a value for it. */
static void
put_back(Player *player, const Entry *done, const Change *change, bool allowed, int64 value)
{
	if (!allowed)
		refuse_changed(player, done,
					   &(Watched){.book = change->book, .keys = tally_of(change->key, 1)},
					   psprintf("\"%s\"", change->key));
	if (change->book == BOOK_LUCK)
		change_luck(player, change->key, value);
	else
		record_change(player, change->book, change->key, number_now(player, change), value);
}

/* The number has to be as the entry left it. */
static void
exactly(Player *player, const Entry *done, const Change *change)
{
	put_back(player, done, change, number_now(player, change) == change->after, change->before);
}

static void
by_difference_within(Player *player, const Entry *done, const Change *change, int64 low, int64 high)
{
	int64 since = 0;
	int64 value = 0;
	bool fits = !pg_sub_s64_overflow(number_now(player, change), change->after, &since) &&
				!pg_add_s64_overflow(change->before, since, &value);

	put_back(player, done, change, fits && (since == 0 || (value >= low && value <= high)), value);
}

/* A count keeps what later entries have added to it. */
static void
by_difference(Player *player, const Entry *done, const Change *change)
{
	by_difference_within(player, done, change, 0, PG_INT64_MAX);
}

static void
as_stat(Player *player, const Entry *done, const Change *change)
{
	const Stat *stat =
		require_row(player->call->rules->stats, change->key + strlen(STAT_PREFIX), "stat");

	by_difference_within(player, done, change, stat->min_value, stat->max_value);
}

/* If the entry refilled a box, refuse the refund once the player has drawn from the new one. */
static void
as_drawn(Player *player, const Entry *done, const Change *change)
{
	(change->after < change->before ? exactly : by_difference)(player, done, change);
}

/* Links that moved none of the player's misses stay followed, or they would move later ones. */
static void
as_followed(Player *player, const Entry *done, const Change *change)
{
	foreach_ptr(const Change, earlier, done->changes)
	{
		if (strcmp(earlier->key, change->key) == 0)
			return;
		if (earlier->book == BOOK_LUCK && earlier->after < earlier->before)
			break;
	}
	by_difference(player, done, change);
}

/* A repair of the clock may have moved the use to another time since. */
static void
as_uses(Player *player, const Entry *done, const Change *change)
{
	int64 last_seq = counts_all_uses(change->key) ? done->seq : player->character->seq;
	Walk walk = walk_journal(player->character, done->seq, last_seq);
	Change moved = *change;

	for (const Entry *later; (later = next_entry(&walk)) != NULL;)
	{
		if (strcmp(later->action, "repair_clock") == 0 && strcmp(later->mode, done->mode) == 0)
			follow_repair(&moved, later);
	}
	give_uses_back(player, &moved);
}

/* The first that matches is used, and any other number is reversed exactly. */
static const struct
{
	Book book;
	const char *prefix;
	Reverse reverse;
} reversals[] = {
	{BOOK_RECORDS, DEBT_PREFIX, NULL}, /* these three follow the resources */
	{BOOK_RECORDS, DEADLINE_PREFIX, NULL},
	{BOOK_RECORDS, EXPIRED_PREFIX, NULL},
	{BOOK_PROGRESS, JOB_PREFIX, NULL}, /* these two are left to end_refunded_job() */
	{BOOK_PROGRESS, TIMER_PREFIX JOB_PREFIX, NULL},
	{BOOK_MILESTONES, "", NULL},  /* the claims stay, so that none pays twice */
	{BOOK_PARCELS, "", NULL},     /* only expiry changes one in an entry that can be refunded */
	{BOOK_TRAITS, "level", NULL}, /* it follows the XP, in reverse_level() */
	{BOOK_TRAITS, "xp", by_difference},
	{BOOK_TRAITS, "job_xp", by_difference},
	{BOOK_TRAITS, STAT_PREFIX, as_stat},
	{BOOK_LUCK, DRAWN_PREFIX, as_drawn},
	{BOOK_LUCK, LINKS_FOLLOWED, as_followed},
	{BOOK_LUCK, "", by_difference},
	{BOOK_USES, "", as_uses},
};

static Reverse
reversal_of(const Change *change)
{
	for (size_t i = 0; i < lengthof(reversals); i++)
	{
		if (change->book == reversals[i].book &&
			after_prefix(change->key, reversals[i].prefix) != NULL)
			return reversals[i].reverse;
	}
	return exactly;
}

/* Refuse the refund if a later entry has reset these misses, or refilled this box. */
static void
check_luck_unspent(const Player *player, const Entry *done)
{
	Watched watched = {.book = BOOK_LUCK, .may_rise = true};

	foreach_ptr(const Change, change, done->changes)
	{
		if (change->book == BOOK_LUCK)
			tally_put(&watched.keys, change->key, 1);
	}
	if (watched.keys.size > 0)
		check_no_obstacles(player, done, &watched, player->character->seq);
}

/* All that the entry did to one trait.  If that is nothing, the key is NULL. */
static Change
net_change(const Entry *done, const char *key)
{
	Change net = {0};

	foreach_ptr(const Change, change, done->changes)
	{
		if (change->book == BOOK_TRAITS && strcmp(change->key, key) == 0)
			net = (Change){BOOK_TRAITS, key, net.key ? net.before : change->before, change->after};
	}
	return net;
}

/*
 * The level becomes that of the XP that is left, but no lower than before the
 * entry.  One that another entry gave, and a steeper curve has since spared, stays.
 */
static void
reverse_level(Player *player, const Entry *done, Experience had)
{
	const Ruleset *rules = player->call->rules;
	Experience left = player_experience(player);
	Change level = net_change(done, "level");
	Change xp = net_change(done, "xp");
	bool gave_it = level.key != NULL && level.after == had.level;

	if (gave_it && (xp.key == NULL || xp.after == had.xp))
		left.level = (int32) level.before;
	else if (xp.key != NULL && (gave_it || had.level <= level_for_xp(rules, had.xp)))
		left.level = (int32) Min(had.level, Max(level.before, level_for_xp(rules, left.xp)));
	change_experience(player, left);
}

void
reverse_numbers(Player *player, const Entry *done)
{
	Experience had = player_experience(player);

	check_luck_unspent(player, done);
	for (int i = list_length(done->changes) - 1; i >= 0; i--)
	{
		const Change *change = list_nth(done->changes, i);
		Reverse reverse = reversal_of(change);

		if (reverse != NULL)
			reverse(player, done, change);
	}
	reverse_level(player, done, had);
}

/* Give back the uses alone. */
void
reverse_uses(Player *player, const Entry *done)
{
	foreach_ptr(const Change, change, done->changes)
	{
		if (change->book == BOOK_USES)
			as_uses(player, done, change);
	}
}
