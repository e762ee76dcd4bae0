/*
 * timers.c
 *		Which quest or exploration is under way, and when it ends.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "adventure/adventure.h"

#define TIMER_PREFIX "ends:"

/* In the book of progress, for as long as it is under way: when it ends. */
const char *
timer_key(const Content *content)
{
	return psprintf(TIMER_PREFIX "%s", content->progress_key);
}

/* The one among these rows, which are a whole sheet, that is under way. */
Timer
running_timer(const Player *player, ContentRows rows)
{
	const Tally *progress = player_book(player, BOOK_PROGRESS);

	foreach_count(count, progress)
	{
		const char *progress_key;
		const Content *content;

		if (count->key[0] != TIMER_PREFIX[0] ||
			strncmp(count->key, TIMER_PREFIX, strlen(TIMER_PREFIX)) != 0)
			continue;
		progress_key = count->key + strlen(TIMER_PREFIX);
		content = find_row(rows, strchr(progress_key, ':') ? strchr(progress_key, ':') + 1 : "");
		if (content != NULL && strcmp(content->progress_key, progress_key) == 0)
			return (Timer){content, count->value};
	}
	return (Timer){0};
}

/* A timer has at most its full length to go. */
static int64
latest_end(const Player *player, const char *key)
{
	const Ruleset *rules = player->call->rules;
	Timer timer = running_timer(player, rules->quests);

	if (timer.content == NULL || strcmp(timer_key(timer.content), key) != 0)
		timer = running_timer(player, rules->exploration_areas);
	return timer.content ? player->call->now + timer.content->offer.seconds * USECS_PER_SEC
						 : DT_NOEND;
}
STORED_CLOCK(timer, BOOK_PROGRESS, TIMER_PREFIX "*", latest_end);

Refusal *
idle_refusal(const Player *player, Timer timer, ContentKind kind)
{
	if (timer.content != NULL)
		return NULL;
	return make_refusal(
		REASON_nothing_under_way,
		"character \"%s{character_id}\" has no %s{kind} under way in mode \"%s{mode}\"" HINT
		"Start one first, or pass the mode in which it was started.",
		player->id, kind == KIND_QUEST ? "quest" : "exploration", player->mode->key);
}

Refusal *
finish_refusal(const Player *player, Timer timer, ContentKind kind)
{
	if (timer.content == NULL)
		return idle_refusal(player, timer, kind);
	if (player->call->now >= timer.ends_at)
		return effects_refusal(player->call, offer_effects(&timer.content->offer));
	return with_time(make_refusal(REASON_not_finished,
								  "%s{kind} \"%s{key}\" ends at %s" HINT "Finish it then.",
								  content_kinds[kind].name, timer.content->offer.key,
								  timestamptz_to_str(timer.ends_at)),
					 "available_at", timer.ends_at);
}
