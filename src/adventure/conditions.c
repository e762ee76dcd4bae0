/*
 * conditions.c
 *		What the adventure asks of a player who would take an offer.
 */
#include "postgres.h"

#include "adventure/adventure.h"

/* How a message about content begins */
#define CONTENT "%s{kind} \"%s{key}\""

static int64
owned(const Player *player, const Content *content)
{
	return content_count(player_book(player, BOOK_PROGRESS), content);
}

static Refusal *
mode_refusal(const Player *player, const Offer *offer)
{
	if (offer->mode == player->mode)
		return NULL;
	return make_refusal(REASON_not_in_mode,
						CONTENT " does not exist in mode \"%s{mode}\"" HINT
								"It belongs to mode \"%s\".",
						offer->noun, offer->key, player->mode->key, offer->mode->key);
}

/* NULL is a zone that is always open. */
static Refusal *
zone_refusal(const Player *player, const Content *zone)
{
	if (zone == NULL || zone_is_open(player_book(player, BOOK_PROGRESS), zone))
		return NULL;
	return make_refusal(REASON_zone_closed,
						"zone \"%s{zone}\" is not open yet" HINT
						"A zone opens after the last boss and the last quest of the one before.",
						zone->offer.key);
}

/* The quest, or the exploration, that is under way. */
Journey
running_journey(const Player *player, ContentKind kind)
{
	const Ruleset *rules = player->call->rules;
	ContentRows rows = kind == KIND_QUEST ? rules->quests : rules->exploration_areas;
	Tally timers = timers_of(player_book(player, BOOK_PROGRESS), content_kinds[kind].name);

	return timers.size > 0 ? (Journey){find_row(rows, timers.counts->key), timers.counts->value}
						   : (Journey){0};
}

/* How far a goal's metric has come. */
int64
goal_progress(Player *player, const Content *content)
{
	if (content->kind == KIND_DAILY_CHALLENGE)
		return metric_today(player, content->metric);
	return player_metric(player, content->metric);
}

/* Why the player has not come to this content, or is past it. */
static Refusal *
standing_refusal(Player *player, const Content *content)
{
	const Offer *offer = &content->offer;
	bool daily = content->kind == KIND_DAILY_CHALLENGE;

	if (offer->mode != player->mode)
		return mode_refusal(player, offer);
	if (content->kind != KIND_RECIPE && !is_adventuring(player))
		return adventuring_refusal(player);
	if (daily ? is_claimed_today(player, content)
			  : content_kinds[content->kind].once && owned(player, content) > 0)
		return make_refusal(
			REASON_done_already, CONTENT " is done already" HINT "%s", offer->noun, offer->key,
			daily ? "It pays once a day." : "It counts once, until a reset that clears it.");
	if (daily && !list_member_ptr(todays_challenges(player), content))
		return make_refusal(REASON_not_drawn_today,
							CONTENT " is not one of today's" HINT
									"game_rules.options() lists today's challenges.",
							offer->noun, offer->key);
	return NULL;
}

/* What stands in the way for now. */
static Refusal *
passing_refusal(Player *player, const Content *content, int64 quantity)
{
	const Offer *offer = &content->offer;
	const Content *first = content->previous;
	Refusal *refusal = zone_refusal(player, content->kind == KIND_ZONE ? content : offer->zone);
	const Content *running =
		offer->seconds > 0 ? running_journey(player, content->kind).content : NULL;

	if (refusal != NULL)
		return refusal;
	if (offer->zone != NULL && first != NULL && owned(player, content) == 0 &&
		owned(player, first) == 0)
		return make_refusal(REASON_out_of_order,
							"%s{kind} \"%s{after}\" comes first" HINT
							"A zone's bosses, and its quests, are taken in order.",
							first->offer.noun, first->offer.key);
	if (content->power_needed > 0 && player_power(player) < power_needed(content))
		return make_refusal(REASON_too_weak,
							CONTENT " needs %lld{needed} power, and the party has %lld{actual}" HINT
									"Hire adventurers, buy upgrades, or equip and enhance gear.",
							offer->noun, offer->key, (long long) power_needed(content),
							(long long) player_power(player));
	if (content->goal > 0 && goal_progress(player, content) < content->goal)
		return make_refusal(REASON_goal_not_reached,
							CONTENT " needs %lld{needed} %s{metric}, and has %lld{actual}" HINT
									"Claim it when its goal is reached.",
							offer->noun, offer->key, (long long) content->goal,
							metric_names[content->metric],
							(long long) goal_progress(player, content));
	if (running != NULL)
		return make_refusal(REASON_under_way,
							CONTENT " is under way" HINT "Finish or abandon it first.",
							running->offer.noun, running->offer.key);
	if (content->kind == KIND_ADVENTURER &&
		(owned(player, content) < 0 || quantity > MAX_OWNED - owned(player, content)))
		return make_refusal(REASON_limit_exceeded,
							"a party has at most %d{limit} of " CONTENT HINT
							"Hire fewer, or others.",
							MAX_OWNED, offer->noun, offer->key);
	return NULL;
}

/* For any offer.  That one is retired is left to the engine to say. */
Refusal *
adventure_refusal(Player *player, const Offer *offer, int64 quantity)
{
	Refusal *refusal;

	if (offer->kind != OFFER_CONTENT)
	{
		if (offer->zone == NULL || offer->retired)
			return NULL;
		return offer->mode != player->mode ? mode_refusal(player, offer)
										   : zone_refusal(player, offer->zone);
	}

	settle_income(player);
	refusal = standing_refusal(player, (const Content *) offer);
	return refusal != NULL || offer->retired
			   ? refusal
			   : passing_refusal(player, (const Content *) offer, quantity);
}
