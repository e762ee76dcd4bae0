/*
 * expectations.c
 *		Holding a call to the price, the modifiers and the state that its player was shown.
 *
 * A refusal costs nothing and uses no draw.  So none here may depend on how a draw falls, or
 * it would tell a caller the outcome for free.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/expectations.h"
#include "engine/player_modifiers.h"

#define ASK_AGAIN HINT "Show the player the current state, and ask again."

void
check_last_seq(const Player *player)
{
	if (player->call->expected != NULL)
		check_expected(player->call->expected, "expected_last_seq", player->character->seq,
					   "the seq of the character's last entry");
}

static const char *
describe_cost(const Tally *cost)
{
	return cost->size > 0 ? tally_describe(cost) : "nothing";
}

static void
check_cost(const Call *call, const Tally *cost)
{
	JsonRecord record = arg_record(call->expected, "expected_cost");
	Tally expected = read_bundle(call->rules, &record, NULL);
	Tally actual = {0};
	Refusal *refusal;

	foreach_count(count, cost)
		tally_set(&actual, count->key, count->value);
	if (tally_equal(&actual, &expected))
		return;
	refusal =
		make_refusal(REASON_not_as_expected, "one use costs %s, not the expected %s" ASK_AGAIN,
					 describe_cost(&actual), describe_cost(&expected));
	refusal = with_bundle(with_bundle(refusal, "actual", &actual), "expected", &expected);
	raise_refusal(with_text(refusal, "argument", "expected_cost"));
}

static void
refuse_modifier(const char *key, const char *problem)
{
	raise_refusal(with_text(
		make_refusal(REASON_not_as_expected, "modifier \"%s{key}\" %s" ASK_AGAIN, key, problem),
		"argument", "expected_modifiers"));
}

static bool
changes_rolls(const Modifier *modifier)
{
	return modifier->target == MODIFIES_XP || modifier->target == MODIFIES_REWARD ||
		   modifier->target == MODIFIES_LOOT_CHANCE || modifier->target == MODIFIES_LOOT_ROLLS;
}

/*
 * Those that are expected must hold, and must include all that can change the use.  So both
 * the list in a quote and that of active_modifiers() will do.
 */
static void
check_modifiers(Player *player, bool rolls)
{
	const Ruleset *rules = player->call->rules;
	List *keys = arg_ids(player->call->expected, "expected_modifiers", MAX_BATCH);
	Audience *audience = player_audience(player);
	Tally expected = {0};

	foreach_ptr(const char, key, keys)
	{
		const Modifier *modifier = find_row(rules->modifiers, key);

		if (modifier == NULL || modifier->retired || !modifier_holds(audience, modifier))
			refuse_modifier(key, "is expected, but does not hold");
		tally_put(&expected, key, 1);
	}
	foreach_row(modifier, rules->modifiers)
	{
		if ((tally_get(&player->applied, modifier->key) != 0 ||
			 (rolls && changes_rolls(modifier))) &&
			tally_get(&expected, modifier->key) == 0 && is_active_modifier(audience, modifier))
			refuse_modifier(modifier->key, "applies, but is not expected");
	}
}

static void
check_once(Player *player, const Tally *cost, bool rolls)
{
	const Call *expected = player->call->expected;

	if (expected == NULL || player->terms_checked)
		return;
	player->terms_checked = true;
	if (arg_given(expected, "expected_cost"))
		check_cost(player->call, cost);
	if (arg_given(expected, "expected_modifiers"))
		check_modifiers(player, rolls);
}

void
check_terms(Player *player, const Tally *cost)
{
	check_once(player, cost, false);
}

void
check_terms_of_roll(Player *player, const Tally *cost)
{
	check_once(player, cost, true);
}
