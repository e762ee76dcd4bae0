/*
 * tracks.c
 *		Showing a character's tracks, and claiming their milestones.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "engine/deadlines.h"
#include "engine/pipeline.h"
#include "engine/tracks.h"

static Milestones
require_track(const Ruleset *rules, const char *track)
{
	Milestones rows = track_rows(rules, track ? track : OWN_LEVEL);

	if (rows.count == 0)
		refuse_unknown_key(track ? track : OWN_LEVEL, "track");
	return rows;
}

static void
settle_tracks(Player *player)
{
	(void) player_funds(player);
	close_lapsed_tracks(player);
}

/* A row's reward may reach a later row, which is then paid too. */
static void
claim_milestones(Call *call, Player *player)
{
	Milestones rows = require_track(call->rules, optional_text(call, "track"));
	Outcome outcome = new_outcome(true);
	Refusal *refusal = NULL;
	Json claimed = {0};
	int paid = 0;

	settle_tracks(player);
	json_open_array(&claimed, NULL);
	foreach_row(row, rows)
	{
		Standing standing = present_standing(player);

		for (int64 due = times_due(&standing, row); due > 0; due--)
		{
			if ((refusal = payment_refusal(player, row, paid, &outcome)) != NULL)
				break;
			pay_milestone(player, row, &outcome);
			json_open_object(&claimed, NULL);
			json_int(&claimed, "level", row->level);
			json_text(&claimed, "lane", row->lane);
			json_close_object(&claimed);
			paid++;
		}
	}
	json_close_array(&claimed);

	if (paid == 0)
	{
		check_allowed(refusal);
		refuse(
			REASON_nothing_to_claim,
			"character \"%s{character_id}\" has no milestone of track \"%s{track}\" to claim" HINT
			"game_rules.milestones_of() shows the state of each.",
			player->id, rows.rows->track);
	}
	put_json(&player->entry.result, json_finish(&claimed));
	put_json(&player->entry.result, assets_to_jsonb(&outcome.gained));
}
SQL_ACTION(claim_milestones, .refundable = false);

static void
return_track(Call *call, Player *player, const char *track)
{
	Milestones rows = track_rows(call->rules, track);
	const Resource *resource =
		strcmp(track, OWN_LEVEL) == 0 ? NULL : find_row(call->rules->resources, track);
	Standing standing = present_standing(player);
	int64 amount = track_amount(player, track);
	int reached = rows_reached(rows, amount);
	int64 claimable = 0;
	Row row = {0};

	foreach_row(milestone, rows)
		claimable = saturating_add(claimable, times_due(&standing, milestone));
	if (claimable == 0 && resource != NULL &&
		(resource->ends_at <= call->now || (resource->retired && amount == 0)))
		return;

	put_text(&row, track);
	put_int(&row, amount);
	put_int(&row, resource ? level_at(rows, amount) : amount);
	put_optional_int(&row, reached < rows.count,
					 reached < rows.count ? rows.rows[reached].amount : 0);
	put_int(&row, claimable);
	put_finite_time(&row, resource ? resource_deadline(player, track) : DT_NOEND);
	return_row(call, &row);
}

static void
tracks(Call *call, Player *player)
{
	settle_tracks(player);
	foreach_count(track, &call->rules->track_index.tracks)
		return_track(call, player, track->key);
}
SQL_READ(tracks);

static const char *
state_of(const Player *player, const Milestone *row, int64 due)
{
	if (due > 0)
		return "claimable";
	if (is_claimed(player, row))
		return "claimed";
	return row->amount <= track_amount(player, row->track) ? "locked" : "ahead";
}

static void
milestones_of(Call *call, Player *player)
{
	Milestones rows = require_track(call->rules, optional_text(call, "track"));
	Standing standing;

	settle_tracks(player);
	standing = present_standing(player);
	foreach_row(milestone, rows)
	{
		int64 due = times_due(&standing, milestone);
		Row row = {0};

		put_int(&row, milestone->level);
		put_text(&row, milestone->lane);
		put_int(&row, milestone->amount);
		put_text(&row, state_of(player, milestone, due));
		put_int(&row, due);
		put_bool(&row, milestone->automatic);
		put_bundle(&row, milestone->offer.reward);
		put_bundle(&row, milestone->offer.reward_items);
		put_bundle(&row, milestone->offer.stats);
		put_json(&row, progress_towards(player, &milestone->offer.requirement));
		return_row(call, &row);
	}
}
SQL_READ(milestones_of);

PG_FUNCTION_INFO_V1(gr_track_level);

Datum
gr_track_level(PG_FUNCTION_ARGS)
{
	const char *track = text_to_cstring(PG_GETARG_TEXT_PP(0));

	PG_RETURN_INT32(level_at(require_track(current_rules(), track), PG_GETARG_INT64(1)));
}
