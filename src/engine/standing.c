/*
 * standing.c
 *		A player as conditions see it: its level, stats, resources and gear at one moment.
 *
 * A modifier goes by the books as the use in hand began, so that no action modifies
 * itself.  Before a call's first use those are the books as they were stored.  Only
 * deadlines have changed them since, so they also stand for any moment in between.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/cohorts.h"
#include "engine/player_items.h"
#include "engine/standing.h"
#include "engine/traits.h"
#include "pg/json.h"
#include "rules/conditions.h"
#include "rules/tracks.h"

static int64
count_worn(Standing *standing, const char *template_key)
{
	Player *player = standing->player;

	if (!standing->knows_worn)
		standing->worn = worn_templates(
			gear_of(player->call->rules,
					standing->is_present ? equipped_items(player)
										 : items_equipped_before(player, standing->audience.time),
					level_in(&standing->traits)));
	standing->knows_worn = true;
	return tally_get(&standing->worn, template_key);
}

static int64
count_held(const Standing *standing, const char *resource)
{
	TimestampTz lost = tally_get_or(&standing->player->lapsed, resource, DT_NOEND);

	return standing->is_present || standing->audience.time < lost
			   ? tally_get(&standing->wallet, resource)
			   : 0;
}

/* The number that a name in a Requirement stands for. */
int64
standing_number(Standing *standing, const char *name)
{
	const Ruleset *rules = standing->audience.rules;
	const char *key;

	switch (meaning_of(rules, name, &key))
	{
		case MEANS_LEVEL:
			return level_in(&standing->traits);
		case MEANS_STAT:
			return stat_in(&standing->traits, find_row(rules->stats, key));
		case MEANS_WORN:
			return count_worn(standing, key);
		case MEANS_TRACK_LEVEL:
			return level_at(track_rows(rules, key), count_held(standing, key));
		case MEANS_RESOURCE:
		case MEANS_NOTHING: /* these two only in a past version's modifier */
		case MEANS_SEVERAL:
			break;
	}
	return count_held(standing, key);
}

/* The first bound that the player is not at or above, or with "below" not under. */
static const Count *
first_unmet(Standing *standing, const Tally *bounds, bool below)
{
	foreach_count(bound, bounds)
	{
		if ((standing_number(standing, bound->key) < bound->value) != below)
			return bound;
	}
	return NULL;
}

bool
meets_requirement(Standing *standing, const Requirement *requirement)
{
	return first_unmet(standing, requirement->least, false) == NULL &&
		   first_unmet(standing, requirement->below, true) == NULL;
}

Refusal *
unmet_requirement(Standing *standing, const Requirement *requirement)
{
	const Count *least = first_unmet(standing, requirement->least, false);
	const Count *bound = least ? least : first_unmet(standing, requirement->below, true);
	const char *key;

	if (bound == NULL)
		return NULL;
	if (meaning_of(standing->audience.rules, bound->key, &key) >= MEANS_WORN)
		key = bound->key;
	if (least != NULL)
		return make_refusal(
			REASON_requirement_not_met,
			"character \"%s{character_id}\" needs %s{key} %lld{needed}, and has %lld{actual}" HINT
			"What an action requires is not spent, but has to be there.",
			standing->player->id, key, (long long) bound->value,
			(long long) standing_number(standing, bound->key));
	return make_refusal(
		REASON_requirement_not_met,
		"character \"%s{character_id}\" needs %s{key} below %lld{below}, and has %lld{actual}" HINT
		"The action is only for characters who have less.",
		standing->player->id, key, (long long) bound->value,
		(long long) standing_number(standing, bound->key));
}

static bool
meets_conditions(Audience *audience, const Modifier *modifier)
{
	Standing *standing = (Standing *) audience;

	return (modifier->mode == NULL || strcmp(modifier->mode, standing->player->mode->key) == 0) &&
		   meets_requirement(standing, &modifier->requirement) &&
		   is_for_player(standing->player, &modifier->cohorts);
}

/* It lasts until the player changes.  The caller has settled the wallet. */
Standing
present_standing(Player *player)
{
	return (Standing){{player->call->rules, player->call->now, meets_conditions},
					  player,
					  *player_book(player, BOOK_WALLET),
					  *player_book(player, BOOK_TRAITS),
					  .is_present = true};
}

/* As the use in hand began, or at a time since the player was last settled. */
Standing
standing_before(Player *player, TimestampTz time)
{
	return (Standing){{player->call->rules, time, meets_conditions},
					  player,
					  player->wallet_before,
					  player->traits_before};
}

/* For each number that it bounds, what the character has and the bounds.  The wallet is settled. */
Jsonb *
progress_towards(Player *player, const Requirement *requirement)
{
	Standing standing = present_standing(player);
	const Tally *sides[] = {requirement->least, requirement->below};
	static const char *const side_names[] = {"least", "below"};
	Tally names = {0};
	Json json = {0};

	for (size_t side = 0; side < lengthof(sides); side++)
	{
		foreach_count(bound, sides[side])
			tally_put(&names, bound->key, tally_get(&names, bound->key) | 1 << side);
	}

	json_open_object(&json, NULL);
	foreach_count(name, &names)
	{
		json_open_object(&json, name->key);
		json_int(&json, "has", standing_number(&standing, name->key));
		for (size_t side = 0; side < lengthof(sides); side++)
		{
			if (name->value & 1 << side)
				json_int(&json, side_names[side], tally_get(sides[side], name->key));
		}
		json_close_object(&json);
	}
	json_close_object(&json);
	return json_finish(&json);
}

/* Until when the player goes on wearing what a requirement asks for, if it does now. */
TimestampTz
worn_until(Player *player, const Requirement *requirement)
{
	const Ruleset *rules = player->call->rules;
	TimestampTz until = DT_NOEND;

	foreach_count(least, requirement->least)
	{
		const char *key;
		Gear gear =
			meaning_of(rules, least->key, &key) == MEANS_WORN ? counted_gear(player) : (Gear){0};

		foreach_row(piece, gear)
		{
			TimestampTz deadline = item_deadline(rules, piece->item);
			int64 outlasting = 0;

			foreach_row(other, gear)
				outlasting +=
					other->kind == piece->kind && item_deadline(rules, other->item) > deadline;
			if (strcmp(piece->kind->key, key) == 0 && outlasting < least->value)
				until = Min(until, deadline);
		}
	}
	return until;
}
