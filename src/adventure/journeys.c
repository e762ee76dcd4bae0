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

static void
start(Player *player, const Content *content)
{
	Quote quote = quote_offer(player, &content->offer, 1);
	TimestampTz ends_at = player->call->now + content->offer.seconds * USECS_PER_SEC;

	(void) take_offer(player, &quote, NULL);

	/* A book leaves out zeros, so the one instant that is zero has to be skipped. */
	change_number(player, BOOK_PROGRESS, timer_key(content), ends_at != 0 ? ends_at : -1);
	put_time(&player->entry.result, ends_at);
}

/* End what is under way, and return it. */
static const Content *
stop(Player *player, ContentRows rows, ContentKind kind, bool early)
{
	Timer timer = running_timer(player, rows);

	begin_adventure_action(player);
	check_allowed(early ? idle_refusal(player, timer, kind) : finish_refusal(player, timer, kind));
	if (timer.content == NULL)
		elog(ERROR, "no timer to stop");
	change_number(player, BOOK_PROGRESS, timer_key(timer.content), 0);
	return timer.content;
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
	const Content *quest = stop(player, call->rules->quests, KIND_QUEST, false);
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
	(void) stop(player, call->rules->quests, KIND_QUEST, true);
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
	const Content *area =
		stop(player, call->rules->exploration_areas, KIND_EXPLORATION_AREA, false);
	Assets assets = finish(player, area);

	put_text(&player->entry.result, area->offer.key);
	put_json(&player->entry.result, assets_to_jsonb(&assets));
}
SQL_ACTION(finish_exploration, .refundable = false);

static void
abandon_exploration(Call *call, Player *player)
{
	(void) stop(player, call->rules->exploration_areas, KIND_EXPLORATION_AREA, true);
}
SQL_ACTION(abandon_exploration, .refundable = false);
