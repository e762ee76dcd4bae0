/*
 * terms.c
 *		The requirement, cost and reward of any piece of content.
 */
#include "postgres.h"

#include "common/int.h"

#include "adventure/adventure.h"
#include "engine/admission.h"

static Refusal *
not_eligible(Reason reason, const char *message, const char *hint)
{
	return make_refusal(reason, "%s" HINT "%s", message, hint);
}

/* As in: boss "ash_wyrm" */
static const char *
describe(const Content *content)
{
	return psprintf("%s \"%s\"", content_kind_names[content->kind], content->key);
}

static int64
owned(const Player *player, const Content *content)
{
	return content_count(player_book(player, BOOK_PROGRESS), content);
}

static Refusal *
mode_refusal(const Player *player, const Content *content)
{
	if (content->mode == player->mode)
		return NULL;
	return make_refusal(REASON_not_in_mode,
						"%s does not exist in mode \"%s\"" HINT "It belongs to mode \"%s\".",
						describe(content), player->mode->key, content->mode->key);
}

/* NULL is a zone that is always open. */
Refusal *
zone_refusal(const Player *player, const Content *zone)
{
	if (zone == NULL)
		return NULL;
	if (zone->mode != player->mode)
		return mode_refusal(player, zone);
	if (zone_is_open(player_book(player, BOOK_PROGRESS), zone))
		return NULL;
	return not_eligible(REASON_zone_closed, psprintf("%s is not open yet", describe(zone)),
						"A zone opens after the last boss and the last quest of the one before.");
}

static bool
is_done_for_good(const Player *player, const Content *content)
{
	switch (content->kind)
	{
		case KIND_UPGRADE:
		case KIND_PRESTIGE_UPGRADE:
		case KIND_TRANSCENDENCE_UPGRADE:
		case KIND_BOSS:
		case KIND_ACHIEVEMENT:
			return owned(player, content) > 0;
		case KIND_DAILY_CHALLENGE:
			return is_claimed_today(player, content);
		default:
			return false;
	}
}

/* How far a goal's metric has come. */
int64
goal_progress(Player *player, const Content *content)
{
	if (content->kind == KIND_DAILY_CHALLENGE)
		return metric_today(player, content->metric);
	return player_metric(player, content->metric);
}

/* What stands in the way for now, of content that the player has come to. */
static Refusal *
passing_refusal(Player *player, const Content *content)
{
	Timer timer = {0};

	if (content->power_needed > 0 && player_power(player) < power_needed(content))
		return not_eligible(REASON_too_weak,
							psprintf("%s needs %lld power, and the party has %lld",
									 describe(content), (long long) power_needed(content),
									 (long long) player_power(player)),
							"Hire adventurers, buy upgrades, or equip and enhance gear.");
	if (content->goal > 0 && goal_progress(player, content) < content->goal)
		return not_eligible(REASON_goal_not_reached,
							psprintf("%s needs %lld %s, and has %lld", describe(content),
									 (long long) content->goal, metric_names[content->metric],
									 (long long) goal_progress(player, content)),
							"Claim it when its goal is reached.");

	if (content->seconds > 0)
		timer = running_timer(player, content->kind == KIND_QUEST
										  ? player->call->rules->quests
										  : player->call->rules->exploration_areas);
	if (timer.content != NULL)
		return not_eligible(REASON_under_way, psprintf("%s is under way", describe(timer.content)),
							"Finish or abandon it first.");
	return NULL;
}

static Refusal *
find_refusal(Player *player, const Content *content)
{
	Refusal *zone = zone_refusal(player, content->kind == KIND_ZONE ? content : content->zone);

	if (content->mode != player->mode)
		return mode_refusal(player, content);
	if (content->kind != KIND_RECIPE && !is_adventuring(player))
		return adventuring_refusal(player);
	if (is_done_for_good(player, content))
		return make_refusal(REASON_done_already, "%s is done already" HINT "%s", describe(content),
							content->kind == KIND_DAILY_CHALLENGE
								? "It pays once a day."
								: "It counts once, until a reset that clears it.");
	if (content->kind == KIND_DAILY_CHALLENGE &&
		!list_member_ptr(todays_challenges(player), content))
		return not_eligible(REASON_not_drawn_today,
							psprintf("%s is not one of today's", describe(content)),
							"game_rules.options() lists today's challenges.");
	if (content->retired)
		return retired_refusal(true, content_kind_names[content->kind], content->key);
	if (zone != NULL)
		return zone;
	if (content->zone != NULL && content->previous != NULL && owned(player, content) == 0 &&
		owned(player, content->previous) == 0)
		return not_eligible(REASON_out_of_order,
							psprintf("%s comes first", describe(content->previous)),
							"A zone's bosses, and its quests, are taken in order.");
	return passing_refusal(player, content);
}

/* A reward is cut to what fits, so it can only be of too many kinds.  A craft is refused whole. */
static Refusal *
outcome_refusal(const Player *player, const Content *content, int64 quantity, const Terms *terms)
{
	Tally gained = {0};
	int64 made;

	if (missing_resources(player, &terms->cost).size > 0 ||
		pg_mul_s64_overflow(content->quantity, quantity, &made))
		return NULL;
	if (content->goods.resource != NULL)
		gained = tally_of(content->goods.resource->key, made);
	foreach_count(part, &terms->reward)
	{
		if (content->seconds == 0 && tally_get(player_wallet(player), part->key) == 0)
			tally_put(&gained, part->key, part->value);
	}
	return receipt_refusal(player, &terms->cost, &gained, content->goods.item_template ? made : 0);
}

Terms
content_terms(Player *player, const Content *content, int64 quantity)
{
	Terms terms = {find_refusal(player, content),
				   .reward = content_reward(player->call->rules, content)};
	int64 hired = content->kind == KIND_ADVENTURER ? owned(player, content) : 0;
	Refusal *amounts = NULL;

	if (content->kind == KIND_ADVENTURER && (hired < 0 || quantity > MAX_ADVENTURERS - hired))
		amounts = make_refusal(REASON_limit_exceeded,
							   "a party has at most %d{limit} of %s" HINT "Hire fewer, or others.",
							   MAX_ADVENTURERS, describe(content));
	else if (!content_cost(content, hired, quantity, &terms.cost))
		amounts =
			make_refusal(REASON_out_of_range,
						 "the cost of %s is out of range" HINT "Ask for fewer.", describe(content));

	if (amounts != NULL)
		terms.cost = (Tally){0};
	if (terms.refusal == NULL)
		terms.refusal = amounts;
	if (terms.refusal == NULL)
		terms.refusal = outcome_refusal(player, content, quantity, &terms);
	return terms;
}

/* The content that the argument of this name has the key of. */
const Content *
arg_content(const Call *call, ContentRows rows, const char *name)
{
	return require_row(rows, arg_text(call, name), name);
}

/* Refuse, or else take the cost. */
Terms
accept_terms(Player *player, const Content *content, int64 quantity)
{
	Terms terms;

	settle_income(player);
	terms = content_terms(player, content, quantity);
	check_allowed(terms.refusal);
	pay(player, &terms.cost);
	return terms;
}

/* Count the content as had or done, and record any zone that this opens. */
void
add_progress(Player *player, const Content *content, int64 count)
{
	change_number(player, BOOK_PROGRESS, content->progress_key,
				  saturating_add(owned(player, content), count));
	if (content->kind != KIND_BOSS && content->kind != KIND_QUEST)
		return;

	foreach_row(zone, player->mode->zones)
	{
		if (!zone->retired && zone_is_open(player_book(player, BOOK_PROGRESS), zone))
			change_number(player, BOOK_PROGRESS, zone->progress_key, 1);
	}
}

/* Count the currency among these assets as earned. */
void
count_earnings(Player *player, const Assets *assets)
{
	count_metric(player, METRIC_GOLD_EARNED,
				 tally_get(&assets->resources, player->call->rules->settings->currency->key));
}

/* Give as much of a reward as fits, and put that in the result. */
void
put_reward(Player *player, const Tally *reward)
{
	Assets assets = {.capped = true};

	foreach_count(part, reward)
		give_resource(player, find_row(player->call->rules->resources, part->key), part->value,
					  &assets);
	count_earnings(player, &assets);
	put_bundle(&player->entry.result, &assets.resources);
}
