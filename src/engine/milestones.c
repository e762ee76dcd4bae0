/*
 * milestones.c
 *		Which milestones a player has been paid, and which are due: the book of milestones.
 *
 * A row pays once in each life of its track.  A track has these numbers, all on one page:
 *
 *		TRACK/level				the highest level that this life has reached
 *		TRACK/paid/LANE/N		a bit for each level that this life has paid, from level 62 * N on
 *		TRACK/owed/LANE/LEVEL	how many earlier lives ended with the row still to be claimed
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/milestones.h"
#include "engine/timeline.h"
#include "engine/traits.h"
#include "store/journal.h"

#define LEVEL "/level"
#define OWED "/owed/"
#define LEVELS_IN_NUMBER 62

static const char *
paid_key(const Milestone *row)
{
	return psprintf("%s/paid/%s/%d", row->track, row->lane, row->level / LEVELS_IN_NUMBER);
}

static int64
paid_bit(const Milestone *row)
{
	return INT64CONST(1) << row->level % LEVELS_IN_NUMBER;
}

static const char *
owed_key(const Milestone *row)
{
	return psprintf("%s" OWED "%s/%d", row->track, row->lane, row->level);
}

static int64
times_owed(const Player *player, const Milestone *row)
{
	return book_number(player, BOOK_MILESTONES, owed_key(row));
}

static void
owe(Player *player, const Milestone *row, int64 times)
{
	change_again(player, BOOK_MILESTONES, owed_key(row),
				 Max(saturating_add(times_owed(player, row), times), 0));
}

/* Has an earlier life of the track left any row to be claimed? */
bool
is_owed_any(const Player *player, const char *track)
{
	const char *prefix = psprintf("%s" OWED, track);

	return tally_after_prefix(player_page(player, BOOK_MILESTONES, prefix), prefix).size > 0;
}

/* The wallet has been settled. */
int64
track_amount(const Player *player, const char *track)
{
	return strcmp(track, OWN_LEVEL) == 0 ? player_experience(player).level
										 : tally_get(player_book(player, BOOK_WALLET), track);
}

/* In this life of its track */
bool
is_claimed(const Player *player, const Milestone *row)
{
	return (book_number(player, BOOK_MILESTONES, paid_key(row)) & paid_bit(row)) != 0;
}

/* How many times the row can be claimed now: for earlier lives, and for this one. */
int64
times_due(Standing *standing, const Milestone *row)
{
	const Player *player = standing->player;
	bool is_open = row->amount <= track_amount(player, row->track) &&
				   resource_end(player->call->rules, row->track) > player->call->now &&
				   !is_claimed(player, row) && meets_requirement(standing, &row->offer.requirement);

	return saturating_add(times_owed(player, row), is_open);
}

/* It is due.  Earlier lives are paid first. */
void
mark_paid(Player *player, const Milestone *row)
{
	const char *key = paid_key(row);

	if (times_owed(player, row) > 0)
		owe(player, row, -1);
	else
		change_again(player, BOOK_MILESTONES, key,
					 book_number(player, BOOK_MILESTONES, key) | paid_bit(row));
	tally_raise(&player->entry.notes, psprintf(MILESTONE_NOTE "%s", row->offer.key), 1);
}

bool
is_track_level(const char *key)
{
	return same_text(strchr(key, '/'), LEVEL);
}

/* This is only for the journal, which so says when a level is reached. */
void
record_level(Player *player, const char *track, int32 level)
{
	const char *key = psprintf("%s" LEVEL, track);

	if (level > book_number(player, BOOK_MILESTONES, key))
		change_again(player, BOOK_MILESTONES, key, level);
}

/* A life has ended with this amount, and then so many whole ones have gone by. */
static void
close_life(Standing *standing, const char *track, Milestones rows, int64 amount, int64 whole_lives)
{
	Player *player = standing->player;
	const char *prefix = psprintf("%s/", track);
	Tally numbers;

	rows.count = rows_reached(rows, amount);
	foreach_row(row, rows)
	{
		if (meets_requirement(standing, &row->offer.requirement))
			owe(player, row, saturating_add(whole_lives, !is_claimed(player, row)));
	}

	numbers = tally_after_prefix(player_page(player, BOOK_MILESTONES, prefix), prefix);
	foreach_count(number, &numbers)
	{
		if (after_prefix(number->key, &OWED[1]) == NULL)
			change_number(player, BOOK_MILESTONES, psprintf("%s%s", prefix, number->key), 0);
	}
}

/*
 * Call this before reading any claim.  A life ends under the rules, and with the player, of its
 * last moment.  Its claims are forgotten even if the track has no rows just now.
 */
void
close_lapsed_tracks(Player *player)
{
	expire_resources(player);
	if (!player->call->world->others.has_had_milestones)
		return;
	foreach_count(lapse, &player->lapsed)
	{
		Standing standing;

		if (tally_get(&player->closed_tracks, lapse->key) != 0)
			continue;
		tally_put(&player->closed_tracks, lapse->key, 1);
		if (track_rows(player->call->rules, lapse->key).count > 0)
			tally_put(&player->risen, lapse->key, PG_INT64_MAX);
		standing = standing_before(player, lapse->value - 1);
		close_life(&standing, lapse->key,
				   track_rows(milestones_at(player->call, lapse->value - 1), lapse->key),
				   tally_get(&player->entry.expired, lapse->key), 0);
	}
}

/* If it has passed its repeats_at, start a new life with what is over. */
void
repeat_track(Player *player, const Resource *track)
{
	int64 lives =
		track->repeats_at > 0 ? (track_amount(player, track->key) - 1) / track->repeats_at : 0;
	Standing standing;

	if (lives <= 0)
		return;
	standing = present_standing(player);
	close_life(&standing, track->key, track_rows(player->call->rules, track->key),
			   track->repeats_at, lives - 1);
	expire_amount(player, track->key, lives * track->repeats_at);
}

/* What became owed after the gain of a ticket, by owed_key() */
typedef struct Owings
{
	Tally during; /* the life of the ticket */
	Tally later;
	bool ended;
} Owings;

/* An entry closes a track's life only after it has ended the ticket's, but as of an earlier moment.
 */
static void
follow_owings(Owings *owings, const Entry *entry, const char *ticket)
{
	bool ends = false;

	foreach_ptr(const Change, change, entry->changes)
	{
		ends |= ends_life(entry, change, ticket);
		if (change->book == BOOK_MILESTONES && change->after > change->before &&
			change->before >= 0)
			tally_raise(owings->ended ? &owings->later : &owings->during, pstrdup(change->key),
						change->after - change->before);
	}
	owings->ended |= ends;
}

static Owings
owings_since(const Player *player, int64 seq, const char *ticket)
{
	Walk walk = walk_journal(player->character, seq, player->character->seq);
	Entry present = player->entry;
	Owings owings = {0};

	present.mode = player->mode->key;
	for (const Entry *later; (later = next_entry(&walk)) != NULL;)
	{
		if (strcmp(later->mode, present.mode) == 0)
			follow_owings(&owings, later, ticket);
	}
	follow_owings(&owings, &present, ticket);
	return owings;
}

/* Earlier lives are paid first, so the later ones are all still owed if any of the ticket's is. */
static void
forfeit_ticket(Player *player, int64 seq, const char *ticket, bool expired)
{
	int64 left = expired ? 0 : tally_get(player_book(player, BOOK_WALLET), ticket);
	bool walked = false;
	Owings owings = {0};

	foreach_row(row, player->call->rules->milestones)
	{
		const Tally *least = row->offer.requirement.least;
		int64 disputed;

		if (least == NULL || tally_get(least, ticket) <= left || times_owed(player, row) == 0)
			continue;
		if (!walked)
			owings = owings_since(player, seq, ticket);
		walked = true;
		disputed = Min(tally_get(&owings.during, owed_key(row)),
					   times_owed(player, row) - tally_get(&owings.later, owed_key(row)));

		/* If the journal no longer tells, the ticket is taken to have seen one life out. */
		if (expired && is_folded(player->character, seq))
			disputed = Max(disputed, 1);
		owe(player, row, -Max(disputed, 0));
	}
}

/*
 * An entry's gain has been reversed, of which some had not expired.  Take what it has left to be
 * claimed from lives that are over, such as the premium rewards of last month's pass.
 */
void
forfeit_milestones(Player *player, int64 seq, const Tally *gained, const Tally *unexpired)
{
	close_lapsed_tracks(player);
	foreach_count(resource, gained)
		forfeit_ticket(player, seq, resource->key, tally_get(unexpired, resource->key) == 0);
}
