/*
 * traits.c
 *		A player's level, XP and stats: the book of traits.
 *
 * The level is stored beside the XP, so that publishing a steeper curve takes
 * nobody's level away.
 */
#include "postgres.h"

#include "common/int.h"

#include "engine/traits.h"
#include "rules/formulas.h"

/* The view game_rules.characters knows these keys too. */
#define LEVEL "level"
#define XP "xp"
#define JOB_XP "job_xp"

int32
level_in(const Tally *traits)
{
	return (int32) tally_get_or(traits, LEVEL, NO_EXPERIENCE.level);
}

Experience
player_experience(const Player *player)
{
	const Tally *traits = player_book(player, BOOK_TRAITS);

	return (Experience){level_in(traits), tally_get(traits, XP), tally_get(traits, JOB_XP)};
}

void
change_experience(Player *player, Experience to)
{
	Experience from = player_experience(player);

	record_change(player, BOOK_TRAITS, LEVEL, from.level, to.level);
	record_change(player, BOOK_TRAITS, XP, from.xp, to.xp);
	record_change(player, BOOK_TRAITS, JOB_XP, from.job_xp, to.job_xp);
}

/* Returns the new level, which may be several higher and is never lower. */
int32
gain_experience(Player *player, int64 xp, int64 job_xp)
{
	Experience total = player_experience(player);

	if (pg_add_s64_overflow(total.xp, xp, &total.xp) ||
		pg_add_s64_overflow(total.job_xp, job_xp, &total.job_xp))
		check_fits(false, psprintf("the XP of character \"%s\"", player->id));
	total.level = Max(total.level, level_for_xp(player->call->rules, total.xp));
	change_experience(player, total);
	return total.level;
}

bool
is_level_change(const Change *change)
{
	return change->book == BOOK_TRAITS && strcmp(change->key, LEVEL) == 0;
}

/* NULL if this call has left the level alone. */
const Change *
first_level_change(const Player *player)
{
	foreach_ptr(const Change, change, player->entry.changes)
	{
		if (is_level_change(change))
			return change;
	}
	return NULL;
}

const char *
stat_key(const Stat *stat)
{
	return psprintf("stat:%s", stat->key);
}

/* In the counters: the seq of the stat's latest change that has not been undone. */
const char *
undo_key(const Stat *stat)
{
	return psprintf("undo:%s", stat->key);
}

/* It may lie outside bounds that have been narrowed since. */
int64
stored_stat(const Player *player, const Stat *stat)
{
	return tally_get_or(player_book(player, BOOK_TRAITS), stat_key(stat), stat->start_value);
}

int32
stat_in(const Tally *traits, const Stat *stat)
{
	return clamp_stat(stat, tally_get_or(traits, stat_key(stat), stat->start_value));
}

int32
player_stat(const Player *player, const Stat *stat)
{
	return stat_in(player_book(player, BOOK_TRAITS), stat);
}

void
change_stat(Player *player, const Stat *stat, int64 value)
{
	record_change(player, BOOK_TRAITS, stat_key(stat), stored_stat(player, stat), value);
}
