/*
 * journeys.c
 *		The offers of the adventure that take time: quests and exploration.
 *
 * One of each can be under way.  Its end is fixed as it starts; its roll and its
 * reward follow the rules that are live when it is finished, retired or not.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/pipeline.h"

/* One has at most its full length to go. */
static int64
latest_end(const Player *player, const char *key)
{
	Journey journey = running_journey(
		player, after_prefix(key, TIMER_PREFIX "quest:") ? KIND_QUEST : KIND_EXPLORATION_AREA);

	return journey.content ? player->call->now + journey.content->offer.seconds * USECS_PER_SEC
						   : DT_NOEND;
}
STORED_CLOCK(quest, BOOK_PROGRESS, TIMER_PREFIX "quest:*", latest_end);
STORED_CLOCK(exploration, BOOK_PROGRESS, TIMER_PREFIX "exploration_area:*", latest_end);

static void
start(Player *player, const Content *content)
{
	Quote quote = quote_offer(player, &content->offer, 1);
	TimestampTz ends_at = player->call->now + content->offer.seconds * USECS_PER_SEC;

	(void) take_offer(player, &quote, NULL);
	set_timer(player, content->progress_key, ends_at);
	put_time(&player->entry.result, ends_at);
}

Refusal *
finish_refusal(const Player *player, Journey journey)
{
	const Offer *offer = &journey.content->offer;
	Refusal *refusal = unfinished_refusal(player->call, offer->noun, offer->key, journey.ends_at);

	return refusal ? refusal : effects_refusal(player->call, offer_effects(offer));
}

/* End what is under way, and return it. */
static const Content *
stop(Player *player, ContentKind kind, bool early)
{
	Journey journey = running_journey(player, kind);

	begin_adventure_action(player);
	if (journey.content == NULL)
		refuse(REASON_nothing_under_way,
			   "character \"%s{character_id}\" has no %s{kind} under way in mode \"%s{mode}\"" HINT
			   "Start one first, or pass the mode in which it was started.",
			   player->id, kind == KIND_QUEST ? "quest" : "exploration", player->mode->key);
	if (!early)
		check_allowed(finish_refusal(player, journey));
	stop_timer(player, journey.content->progress_key);
	return journey.content;
}

static Assets
finish(Player *player, const Content *content)
{
	Outcome outcome = finish_offer(player, &content->offer);

	count_content(player, content, 1, &outcome);
	return outcome.gained;
}

static void
start_quest(Call *call, Player *player)
{
	start(player, arg_content(call, call->rules->quests, "quest"));
}
SQL_ACTION(start_quest, .refundable = false);

static void
finish_quest(Call *call, Player *player)
{
	const Content *quest = stop(player, KIND_QUEST, false);
	Decimal chance = quest->offer.zone->quest_chance;
	bool success =
		roll_chance(player_dice(player, quest->progress_key, "finish"), chance, DECIMAL_ONE, 0);
	Assets prize = success ? finish(player, quest) : (Assets){0};

	put_text(&player->entry.result, quest->offer.key);
	put_bool(&player->entry.result, success);
	put_decimal(&player->entry.result, chance);
	put_bundle(&player->entry.result, &prize.resources);
}
SQL_ACTION(finish_quest, .refundable = false);

static void
abandon_quest(Call *call, Player *player)
{
	(void) stop(player, KIND_QUEST, true);
}
SQL_ACTION(abandon_quest, .refundable = false);

static void
start_exploration(Call *call, Player *player)
{
	start(player, arg_content(call, call->rules->exploration_areas, "area"));
}
SQL_ACTION(start_exploration, .refundable = false);

static void
finish_exploration(Call *call, Player *player)
{
	const Content *area = stop(player, KIND_EXPLORATION_AREA, false);
	Assets assets = finish(player, area);

	put_text(&player->entry.result, area->offer.key);
	put_json(&player->entry.result, assets_to_jsonb(&assets));
}
SQL_ACTION(finish_exploration, .refundable = false);

static void
abandon_exploration(Call *call, Player *player)
{
	(void) stop(player, KIND_EXPLORATION_AREA, true);
}
SQL_ACTION(abandon_exploration, .refundable = false);
