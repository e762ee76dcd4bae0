/*
 * tracks.c
 *		Moving a player's tracks on: counting, repeating, and paying milestones.
 *
 * This runs after every use of an action, but reads a track's claims only if the use
 * has brought it to a milestone, or has gained what an automatic one was waiting for.
 *
 * It always ends, since counts count for nothing themselves, a track repeats at most
 * once in an update, and a row is paid once in each life.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/deadlines.h"
#include "engine/player_items.h"
#include "engine/timeline.h"
#include "engine/tracks.h"
#include "engine/traits.h"
#include "rules/offer.h"

/* In the counters: the rules version under which no automatic milestone was left unpaid */
#define PAID_UP "paid_up"

static bool
has_no_modifier(Audience *audience, const Modifier *modifier)
{
	return false;
}

static Tally
milestone_reward(const Call *call, const Milestone *row)
{
	return offer_reward(call->rules, &row->offer, (Multipliers){0},
						&(Audience){call->rules, call->now, has_no_modifier});
}

/* Why a row that is due has to wait, after a call has paid so many. */
Refusal *
payment_refusal(const Player *player, const Milestone *row, int paid, const Outcome *outcome)
{
	const Offer *offer = &row->offer;
	Tally reward = milestone_reward(player->call, row);
	Tally part = part_that_fits(player, &reward);
	Refusal *refusals[] = {quota_refusal(paid + 1, MAX_BATCH, "milestones in one call"),
						   quota_refusal(list_length(outcome->gained.items) + offer->items,
										 MAX_BATCH, "items in one call"),
						   offer->items > 0 ? quota_refusal(count_items(player) + offer->items,
															MAX_ITEMS, "items held")
											: NULL,
						   effects_refusal(player->call, offer_effects(offer)),
						   gain_refusal(player, &(Tally){0}, &part)};

	for (size_t i = 0; i < lengthof(refusals); i++)
	{
		if (refusals[i] != NULL)
			return refusals[i];
	}
	return NULL;
}

void
pay_milestone(Player *player, const Milestone *row, Outcome *outcome)
{
	const Call *call = player->call;

	mark_paid(player, row);
	run_steps(player, add_giving_steps(NIL, call, &row->offer, milestone_reward(call, row), 0, 1),
			  outcome);
}

/* Count some of the uses that the call's quantity asks for. */
void
count_action(Player *player, const char *name, int64 uses)
{
	count_towards_tracks(player, COUNT_ACTION, name, uses);
	player->uses_counted += uses;
}

/* What resources of these kinds have counted, as far as the player can still gain them. */
static Tally
take_counts(Player *player, CountKind first, CountKind last)
{
	const Call *call = player->call;
	Tally gains = {0};
	Tally open = {0};

	for (CountKind kind = first; kind <= last; kind++)
	{
		add_counted(call->rules, kind, &player->counted[kind], 1, &gains);
		player->counted[kind].size = 0;
	}
	foreach_count(count, &gains)
	{
		const Resource *track = find_row(call->rules->resources, count->key);

		if (!track->retired && track->ends_at > call->now)
			tally_set(&open, count->key, Min(count->value, room_for(player, track)));
	}
	return open;
}

/* A metric may count what time has brought, and so is no part of a refund. */
static void
add_counts(Player *player, bool in_play)
{
	Tally metrics = take_counts(player, COUNT_METRIC, COUNT_METRIC);
	Tally others;

	foreach_count(count, &metrics)
		tally_raise(
			&player->risen, count->key,
			accrue(player, find_row(player->call->rules->resources, count->key), count->value));
	renew_deadlines(player, &metrics);

	others = take_counts(player, COUNT_ACTION, COUNT_GAINED);
	if (in_play && others.size > 0)
		gain(player, &others);
	player->counted[COUNT_GAINED].size = 0;
}

/* An update in progress */
typedef struct Update
{
	Player *player;
	bool in_play;
	Tally repeated; /* tracks */
	Outcome outcome;
	int paid;
	bool leaves_some; /* an automatic row may be due afterwards */
} Update;

/* A refund leaves the claim, and so has to know what to leave of the entry. */
static void
note_prizes(Player *player, const Assets *prizes, int first_change)
{
	Entry *entry = &player->entry;

	foreach_count(count, &prizes->resources)
		tally_raise(&entry->notes, psprintf(PRIZE_NOTE "%s", count->key), count->value);
	foreach_ptr(const GameItem, item, prizes->items)
		tally_put(&entry->notes, psprintf(PRIZE_NOTE "item/%s", item->id), 1);
	for (int i = first_change; i < list_length(entry->changes); i++)
	{
		if (((const Change *) list_nth(entry->changes, i))->book == BOOK_TRAITS)
			tally_put(&entry->notes, psprintf(PRIZE_NOTE "change/%d", i), 1);
	}
}

static void
pay_automatic(Update *update, const char *track)
{
	Milestones rows = track_rows(update->player->call->rules, track);
	bool owed = update->in_play && is_owed_any(update->player, track);

	update->leaves_some |= !update->in_play;
	foreach_row(row, rows)
	{
		if (!owed && row->amount > track_amount(update->player, track))
			break;
		while (row->automatic && update->in_play)
		{
			Standing standing = present_standing(update->player);

			CHECK_FOR_INTERRUPTS();
			if (times_due(&standing, row) == 0)
				break;
			if (payment_refusal(update->player, row, update->paid, &update->outcome) != NULL)
			{
				update->leaves_some = true;
				break;
			}
			pay_milestone(update->player, row, &update->outcome);
			update->paid++;
		}
	}
}

/* The track has risen by at most so much.  Returns whether that has brought it to a row. */
static bool
follow_rise(Update *update, const char *key, int64 rise)
{
	Player *player = update->player;
	Milestones rows = track_rows(player->call->rules, key);
	const Resource *track = find_row(player->call->rules->resources, key);
	int64 amount = track_amount(player, key);
	bool reaches =
		rise == PG_INT64_MAX || rows_reached(rows, amount) > rows_reached(rows, amount - rise);

	/* Only a gain repeats it.  Otherwise a lowered repeats_at would go by who happens to act. */
	if (track != NULL && track->repeats_at > 0 && amount > track->repeats_at && rise > 0 &&
		tally_get(&update->repeated, key) == 0)
	{
		repeat_track(player, track);
		tally_put(&update->repeated, key, 1);
		reaches = true;
	}
	if (reaches && track != NULL && level_at(rows, track_amount(player, key)) > 0)
		record_level(player, key, level_at(rows, track_amount(player, key)));
	return reaches;
}

/* Follow all that has risen since the last round.  With "all", look at every track. */
static void
run_round(Update *update, bool all)
{
	Player *player = update->player;
	const TrackIndex *index = &player->call->rules->track_index;
	Tally risen = player->risen;
	const Tally *tracks;

	player->risen = (Tally){0};
	foreach_count(rise, &risen)
		all |= tally_get(&index->awaited, rise->key) != 0;
	tracks = all ? &index->tracks : &risen;

	foreach_count(track, tracks)
	{
		int64 automatic = tally_get_or(&index->tracks, track->key, -1);

		if (automatic >= 0 &&
			(follow_rise(update, track->key, tally_get(&risen, track->key)) || all) &&
			automatic > 0)
			pay_automatic(update, track->key);
	}
}

/* A trade or an operator's action is not in play: it counts nothing, and leaves payments to the
 * next. */
void
update_tracks(Player *player, bool in_play)
{
	const Call *call = player->call;
	const TrackIndex *index = &call->rules->track_index;
	Update update = {player, in_play};
	int first_change = list_length(player->entry.changes);
	Tally *counters;
	bool all;

	close_lapsed_tracks(player);
	if (!has_tracks(call->rules))
		return;
	counters = player_book(player, BOOK_COUNTERS);
	all = index->automatic &&
		  (index->awaits_any || tally_get(counters, PAID_UP) != call->world->version);
	update.outcome = new_outcome(true);

	if (all)
		(void) player_funds(player);
	if (first_level_change(player) != NULL)
		tally_put(&player->risen, OWN_LEVEL, PG_INT64_MAX);
	for (int paid = -1; paid < update.paid; all = index->awaits_any)
	{
		paid = update.paid;
		add_counts(player, in_play);
		run_round(&update, all);
	}
	if (update.paid > 0)
		note_prizes(player, &update.outcome.gained, first_change);
	if (index->automatic)
		tally_set(counters, PAID_UP, update.leaves_some ? 0 : call->world->version);
}

/* Called as every action ends. */
void
finish_tracks(Player *player, const Action *action)
{
	const Call *call = player->call;

	if (call->rules->track_index.countings[COUNT_ACTION].count > 0)
		count_action(player, player->entry.action,
					 (arg_given(call, "quantity") ? arg_int(call, "quantity") : 1) -
						 player->uses_counted);
	update_tracks(player, is_play(action));
}
