/*
 * roster.c
 *		Whether a player is adventuring, and the strength of its roster.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/player_items.h"
#include "engine/traits.h"

/* What the adventure remembers of a player during one call */
typedef struct RunState
{
	bool knows_power;
	int64 power;
} RunState;

static RunState *
run_state(Player *player)
{
	if (player->hook_state == NULL)
		player->hook_state = palloc0(sizeof(RunState));
	return player->hook_state;
}

bool
is_adventuring(const Player *player)
{
	return tally_get(player_book(player, BOOK_COUNTERS), ADVENTURING) != 0;
}

Refusal *
adventuring_refusal(const Player *player)
{
	if (is_adventuring(player))
		return NULL;
	return make_refusal(
		REASON_not_adventuring,
		"character \"%s{character_id}\" has not started adventuring in mode \"%s{mode}\"" HINT
		"Call game_rules.start_adventuring() first.",
		player->id, player->mode->key);
}

Roster
player_roster(Player *player)
{
	Roster roster = {player->mode, player_book(player, BOOK_PROGRESS), equipment_totals(player)};

	foreach_row(stat, player->call->rules->stats)
		tally_set(&roster.stats, stat->key,
				  saturating_add(tally_get(&roster.stats, stat->key), player_stat(player, stat)));
	roster.worn = worn_templates(counted_gear(player));
	return roster;
}

/* As it was when first asked for: actions check it before they change anything. */
int64
player_power(Player *player)
{
	RunState *state = run_state(player);

	if (!state->knows_power)
	{
		Roster roster = player_roster(player);

		state->power = roster_power(player->call->rules, &roster);
		state->knows_power = true;
	}
	return state->power;
}

int64
stored_income_rate(const Player *player)
{
	return tally_get(player_book(player, BOOK_COUNTERS), INCOME_RATE);
}
