/*
 * steps.c
 *		Running a list of steps on a player, as one journal entry.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/item_spec.h"
#include "engine/player_items.h"
#include "engine/player_loot.h"
#include "engine/player_keys.h"
#include "engine/player_modifiers.h"
#include "engine/queues.h"
#include "engine/steps.h"
#include "engine/traits.h"
#include "rules/formulas.h"

typedef struct Run
{
	Player *player;
	const char *place; /* of the step in hand */
	Outcome *outcome;
} Run;

static void run_list(Run *run, const List *steps);

List *
add_step(List *steps, Step step)
{
	return lappend(steps, memcpy(palloc(sizeof(Step)), &step, sizeof(Step)));
}

/* What so many uses give for certain. */
static Gift
gift_of(const Call *call, const Offer *offer, Tally reward, int64 uses)
{
	Gift gift = {reward};

	Assert(offer->items * uses <= MAX_BATCH);
	foreach_count(part, offer->reward_items)
	{
		ItemSpec *spec = palloc(sizeof(ItemSpec));

		*spec = plain_item_spec(find_row(call->rules->item_templates, part->key));
		if (spec->kind->ends_at <= call->now)
			continue;
		spec->rarity = offer->rarity ? offer->rarity : spec->rarity;
		for (int64 i = 0; i < part->value * uses; i++)
			gift.items = lappend(gift.items, spec);
	}
	return gift;
}

/* Add the steps that give what an offer does, with these resources and this XP. */
List *
add_giving_steps(List *steps, const Call *call, const Offer *offer, Tally reward, int64 xp,
				 int64 uses)
{
	steps = add_step(steps, (Step){STEP_GRANT, .as.gift = gift_of(call, offer, reward, uses)});
	if (offer->loot_table != NULL)
		steps = add_step(steps, (Step){STEP_ROLL_LOOT, .as.table = offer->loot_table});
	if (xp > 0)
		steps = add_step(steps, (Step){STEP_ADD_XP, .as.xp = xp});
	if (offer->stats->size > 0)
		steps = add_step(steps, (Step){STEP_ADJUST_STATS, .as.amounts = *offer->stats});
	return steps;
}

static Effects
step_effects(const Step *step)
{
	switch (step->kind)
	{
		case STEP_SPEND:
			return EFFECT(SPEND);
		case STEP_GRANT:
			return gift_effects(&step->as.gift);
		case STEP_ROLL_LOOT:
			return EFFECT(ROLL_LOOT);
		case STEP_DESTROY_ITEM:
			return EFFECT(DESTROY_ITEMS);
		case STEP_ADD_XP:
			return EFFECT(CHANGE_XP);
		case STEP_ADJUST_STATS:
			return EFFECT(ADJUST_STATS);
		case STEP_ROLL:
			return steps_effects(step->as.fork.won) | steps_effects(step->as.fork.lost);
		case STEP_REQUIRE:
		case STEP_EDIT_ITEM:
		case STEP_ONCE:
		case STEP_SPEED_UP:
		case NUM_STEP_KINDS:
			break;
	}
	return 0;
}

/* All that they may do, however their rolls fall. */
Effects
steps_effects(const List *steps)
{
	Effects effects = 0;

	foreach_ptr(const Step, step, steps)
		effects |= step_effects(step);
	return effects;
}

/* Refuse before any draw, however their rolls would fall, if a table has nothing to give. */
void
check_steps_loot(const Player *player, const List *steps)
{
	foreach_ptr(const Step, step, steps)
	{
		if (step->kind == STEP_ROLL_LOOT)
			check_allowed(loot_refusal(player, step->as.table));
		if (step->kind != STEP_ROLL)
			continue;
		check_steps_loot(player, step->as.fork.won);
		check_steps_loot(player, step->as.fork.lost);
	}
}

static void
adjust_stats(Player *player, const Tally *deltas)
{
	foreach_count(delta, deltas)
	{
		const Stat *stat = find_row(player->call->rules->stats, delta->key);
		int32 before = player_stat(player, stat);
		int32 after = clamp_stat(stat, saturating_add(before, delta->value));

		if (after != before)
			change_stat(player, stat, after);
	}
}

static void
roll_table(Run *run, const LootTable *table)
{
	Assets assets = {.capped = run->outcome->gained.capped};

	use_loot_table(run->player, table, &assets);
	(void) tally_add_all(&run->outcome->gained.resources, &assets.resources,
						 1); /* the entry's gain fits */
	run->outcome->gained.items = list_concat(run->outcome->gained.items, assets.items);

	json_open_object(&run->outcome->rolls, NULL);
	json_text(&run->outcome->rolls, "loot_table", table->key);
	json_assets(&run->outcome->rolls, "gained", &assets);
	json_close_object(&run->outcome->rolls);
}

static void
roll_fork(Run *run, const char *name, const Fork *fork)
{
	Dice *dice = player_dice(run->player, psprintf("roll:%s", name), "chance");
	bool success = roll_chance(dice, fork->chance, DECIMAL_ONE, 0);

	json_open_object(&run->outcome->rolls, NULL);
	json_text(&run->outcome->rolls, "name", name);
	json_bool(&run->outcome->rolls, "success", success);
	json_close_object(&run->outcome->rolls);
	run_list(run, success ? fork->won : fork->lost);
}

static void
run_step(Run *run, const Step *step)
{
	Player *player = run->player;
	GameItem *item;

	switch (step->kind)
	{
		case STEP_REQUIRE:
			check_allowed(requirement_refusal(player, &step->as.requirement));
			break;
		case STEP_SPEND:
			pay(player, &step->as.amounts);
			break;
		case STEP_GRANT:
			give_gift(player, &step->as.gift, &run->outcome->gained);
			break;
		case STEP_ROLL_LOOT:
			roll_table(run, step->as.table);
			break;
		case STEP_DESTROY_ITEM:
			item = require_item(player, step->key);
			check_not_locked(item);
			remove_item(player, item);
			break;
		case STEP_ADD_XP:
			(void) gain_experience(player, step->as.xp, 0);
			break;
		case STEP_ADJUST_STATS:
			adjust_stats(player, &step->as.amounts);
			break;
		case STEP_EDIT_ITEM:
			edit_item(player, require_item(player, step->key), &step->as.edit);
			break;
		case STEP_ROLL:
			roll_fork(run, step->key, &step->as.fork);
			break;
		case STEP_ONCE:
			use_once_key(player, step->key, step->place);
			break;
		case STEP_SPEED_UP:
			shorten_job(player, require_running_job(player, step->as.speed_up.job_seq),
						step->as.speed_up.seconds);
			break;
		case NUM_STEP_KINDS:
			pg_unreachable();
	}
}

static void
run_list(Run *run, const List *steps)
{
	foreach_ptr(const Step, step, steps)
	{
		CHECK_FOR_INTERRUPTS();
		run->place = step->place;
		run_step(run, step);
		check_quota(list_length(run->outcome->gained.items), MAX_BATCH, "items in one call");
		check_quota(run->player->entry.rolls.count, MAX_DRAWS_IN_CALL, "draws in one call");
	}
}

Outcome
new_outcome(bool capped)
{
	Outcome outcome = {.gained.capped = capped};

	json_open_array(&outcome.rolls, NULL);
	return outcome;
}

void
run_steps(Player *player, const List *steps, Outcome *outcome)
{
	Run run = {player, .outcome = outcome};
	ErrorContextCallback frame;

	begin_naming_steps(&frame, &run.place);
	run_list(&run, steps);
	end_naming_steps(&frame);
}

void
put_gain_and_rolls(Player *player, Outcome *outcome)
{
	json_close_array(&outcome->rolls);
	put_json(&player->entry.result, assets_to_jsonb(&outcome->gained));
	put_json(&player->entry.result, json_finish(&outcome->rolls));
}

/* The same, after the cost. */
void
put_outcome(Player *player, Outcome *outcome)
{
	put_paid(&player->entry.result);
	put_gain_and_rolls(player, outcome);
}
