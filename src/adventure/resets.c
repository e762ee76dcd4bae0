/*
 * resets.c
 *		Prestige, transcendence and apotheosis, and the preview of each.
 *
 * The three differ in what they require and pay.  What they clear is up to the
 * rules, but never includes unlocks, lifetime records or draws.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "engine/deadlines.h"
#include "engine/jobs.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "engine/traits.h"
#include "pg/json.h"
#include "store/items.h"
#include "store/parcels.h"

/* In the book of records */
static const char *
apotheosis_record(const GameMode *mode)
{
	return psprintf("apotheoses:%s", mode->key);
}

/* Counting apotheoses opens a mode that is added after the player has earned it. */
Refusal *
apotheosis_refusal(const Player *player, const GameMode *mode)
{
	if (tally_get(player_book(player, BOOK_RECORDS), apotheosis_record(mode->unlocked_by)) > 0)
		return NULL;
	return make_refusal(REASON_mode_locked,
						"character \"%s{character_id}\" has not unlocked mode \"%s{mode}\"" HINT
						"It unlocks with the first apotheosis in mode \"%s{unlocked_by}\".",
						player->id, mode->key, mode->unlocked_by->key);
}

/* The least reset that clears a part of reset_parts. */
static Reset
part_reset(const Player *player, const char *part)
{
	const ResetPart *row = find_row(player->call->rules->reset_parts, part);

	return row != NULL ? row->cleared_by : RESET_NEVER;
}

static Reset
resource_reset(const Player *player, const char *key)
{
	const Resource *resource = find_row(player->call->rules->resources, key);

	return resource != NULL ? resource->cleared_by : RESET_NEVER;
}

static bool
clears(const Player *player, Reset reset, const char *part)
{
	return part_reset(player, part) <= reset;
}

static Tally
cleared_resources(const Player *player, const Tally *resources, Reset reset)
{
	Tally cleared = {0};

	foreach_count(held, resources)
	{
		if (resource_reset(player, held->key) <= reset)
			tally_put(&cleared, held->key, held->value);
	}
	return cleared;
}

static List *
cleared_items(Player *player, Reset reset)
{
	return clears(player, reset, "items") ? all_items(player) : NIL;
}

static void
measure_earnings(const Player *player, Reset reset, ResetPlan *plan)
{
	const ResetTerms *terms = find_row(player->call->rules->resets, reset_names[reset]);

	if (terms == NULL)
		return;
	plan->progress = tally_get(player_book(player, BOOK_COUNTERS), earned_key(reset));
	plan->goal = reset_threshold(terms, player->mode);
	plan->reward =
		earned_resource(player, terms->currency, reset_reward(terms, plan->goal, plan->progress));
}

static void
measure_upgrades(const Player *player, ResetPlan *plan)
{
	foreach_row(upgrade, player->mode->upgrades)
	{
		if (upgrade->kind != KIND_TRANSCENDENCE_UPGRADE || upgrade->offer.retired)
			continue;
		plan->goal++;
		plan->progress += content_count(player_book(player, BOOK_PROGRESS), upgrade) > 0;
	}
}

/* Else a parcel to a friend would carry things past the reset. */
static Refusal *
parcel_refusal(const Player *player, Reset reset)
{
	List *parcels = sent_parcels(player);

	foreach_ptr(const Parcel, parcel, parcels)
	{
		if ((parcel->items != NULL && clears(player, reset, "items")) ||
			cleared_resources(player, &parcel->resources, reset).size > 0)
			return make_refusal(
				REASON_held_in_parcel,
				"parcel %lld{parcel_seq} holds something that %s{reset} would clear" HINT
				"Recall it first, or wait until it is claimed.",
				(long long) parcel->seq, reset_names[reset]);
	}
	return NULL;
}

/* Loot may be anything. */
static bool
gives_what_is_cleared(const Player *player, const Offer *offer, Reset reset)
{
	return offer->loot_table != NULL || cleared_resources(player, offer->reward, reset).size > 0 ||
		   (offer->items > 0 && clears(player, reset, "items")) ||
		   (offer->xp > 0 && clears(player, reset, "experience")) ||
		   (offer->stats->size > 0 && clears(player, reset, "stats"));
}

/* Else a job that is cancelled, or collected late, would carry things past the reset. */
static Refusal *
job_refusal(Player *player, Reset reset)
{
	List *jobs = player_jobs(player);

	foreach_ptr(const Job, job, jobs)
	{
		Tally paid = job_terms(job, JOB_PAID);

		if ((job_took_items(job) && clears(player, reset, "items")) ||
			cleared_resources(player, &paid, reset).size > 0 ||
			(job->ends_at <= player->call->now &&
			 gives_what_is_cleared(player, job_offer(player->call, job), reset)))
			return make_refusal(REASON_held_in_job,
								"job %lld{job_seq} holds something that %s{reset} would clear" HINT
								"Collect or cancel it first.",
								(long long) job->seq, reset_names[reset]);
	}
	return parcel_refusal(player, reset);
}

static Refusal *
find_refusal(Player *player, Reset reset, const ResetPlan *plan)
{
	const GameItem *locked = NULL;

	if (!is_adventuring(player))
		return adventuring_refusal(player);
	if (plan->goal == 0)
		return make_refusal(REASON_no_such_reset,
							"mode \"%s{mode}\" has no %s{reset}" HINT
							"The published rules do not provide for it.",
							player->mode->key, reset_names[reset]);
	if (plan->progress < plan->goal)
		return make_refusal(
			REASON_goal_not_reached,
			"%s{reset} needs %lld{needed} %s, and the character has %lld{actual}" HINT
			"game_rules.reset_preview() shows how far each reset is.",
			reset_names[reset], (long long) plan->goal,
			reset == RESET_APOTHEOSIS
				? "transcendence upgrades"
				: psprintf("%s earned", player->call->rules->settings->currency->key),
			(long long) plan->progress);

	if (clears(player, reset, "items"))
		locked = first_locked_item(player);
	return locked ? locked_item_refusal(locked) : job_refusal(player, reset);
}

/* Income has been settled. */
ResetPlan
plan_reset(Player *player, Reset reset)
{
	ResetPlan plan = {0};

	if (reset == RESET_APOTHEOSIS)
		measure_upgrades(player, &plan);
	else
		measure_earnings(player, reset, &plan);
	plan.refusal = find_refusal(player, reset, &plan);
	return plan;
}

/* The content of those kinds.  Whole sheets, in case a publish has moved a row to another mode. */
static List *
clearable_content(const Ruleset *rules)
{
	ContentRows sheets[] = {
		rules->upgrades,          rules->zones,       rules->bosses,      rules->quests,
		rules->exploration_areas, rules->adventurers, rules->achievements};
	List *all = NIL;

	for (size_t i = 0; i < lengthof(sheets); i++)
	{
		foreach_row(content, sheets[i])
			all = lappend(all, (Content *) content);
	}
	return all;
}

static void
clear_progress(Player *player, Reset reset)
{
	List *clearable = clearable_content(player->call->rules);

	foreach_ptr(const Content, content, clearable)
	{
		if (!clears(player, reset, content_kinds[content->kind].reset_part))
			continue;
		change_number(player, BOOK_PROGRESS, content->progress_key, 0);
		if (content->offer.seconds > 0)
			stop_timer(player, content->progress_key);
	}
}

static void
clear_mode(Player *player, Reset reset)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);
	Tally resources = cleared_resources(player, player_wallet(player), reset);
	List *items = cleared_items(player, reset);

	take(player, &resources);
	clear_deadlines(player, &resources);
	foreach_ptr(GameItem, item, items)
		remove_item(player, item);
	clear_progress(player, reset);

	if (clears(player, reset, "experience"))
		change_experience(player, NO_EXPERIENCE);
	if (clears(player, reset, "stats"))
	{
		foreach_row(stat, player->call->rules->stats)
		{
			change_stat(player, stat, stat->start_value);
			tally_set(counters, undo_key(stat), 0);
		}
	}
	tally_set(counters, LAST_RESET, player->entry.seq);
}

/* The modes that this reset would open, as a JSON array. */
static Jsonb *
newly_unlocked(const Player *player, Reset reset)
{
	Json json = {0};

	json_open_array(&json, NULL);
	foreach_row(mode, player->call->rules->modes)
	{
		if (reset == RESET_APOTHEOSIS && mode->unlocked_by == player->mode && !mode->retired &&
			!mode_is_unlocked(player, mode))
			json_text(&json, NULL, mode->key);
	}
	json_close_array(&json);
	return json_finish(&json);
}

static void
reset_mode(Player *player, Reset reset, Metric metric)
{
	Assets prize = {.capped = true};
	ResetPlan plan;

	begin_adventure_action(player);
	plan = plan_reset(player, reset);
	check_allowed(plan.refusal);

	clear_mode(player, reset);
	count_metric(player, metric, 1);
	give_resources(player, plan.reward, &prize);
	count_earnings(player, &prize);
	put_bundle(&player->entry.result, &prize.resources);

	/* Only now, or a reset that pays in gold could earn the next one. */
	for (Reset lesser = 0; lesser <= reset; lesser++)
		tally_set(player_book(player, BOOK_COUNTERS), earned_key(lesser), 0);

	put_paid(&player->entry.result);
	put_json(&player->entry.result, newly_unlocked(player, reset));
}

static void
prestige(Call *call, Player *player)
{
	reset_mode(player, RESET_PRESTIGE, METRIC_PRESTIGES);
}
SQL_ACTION(prestige, .refundable = false);

static void
transcendence(Call *call, Player *player)
{
	reset_mode(player, RESET_TRANSCENDENCE, METRIC_TRANSCENDENCES);
}
SQL_ACTION(transcendence, .refundable = false);

static void
apotheosis(Call *call, Player *player)
{
	const char *record = apotheosis_record(player->mode);

	reset_mode(player, RESET_APOTHEOSIS, METRIC_APOTHEOSES);
	change_number(player, BOOK_RECORDS, record,
				  saturating_add(tally_get(player_book(player, BOOK_RECORDS), record), 1));
	foreach_row(mode, call->rules->modes)
	{
		if (mode->unlocked_by == player->mode)
			change_number(player, BOOK_RECORDS, unlock_record(mode), 1);
	}
}
SQL_ACTION(apotheosis, .refundable = false);

static Jsonb *
cleared_parts(const Player *player, Reset reset)
{
	Json json = {0};

	json_open_array(&json, NULL);
	foreach_row(part, player->call->rules->reset_parts)
	{
		if (part->cleared_by <= reset)
			json_text(&json, NULL, part->key);
	}
	json_close_array(&json);
	return json_finish(&json);
}

static void
reset_preview(Call *call, Player *player)
{
	settle_income(player);
	for (Reset reset = 0; reset < RESET_NEVER; reset++)
	{
		ResetPlan plan = plan_reset(player, reset);
		Refusal *refusal = first_refusal(player, reset_names[reset], plan.refusal);
		Tally resources = cleared_resources(player, player_wallet(player), reset);
		Row row = {0};

		put_text(&row, reset_names[reset]);
		put_bool(&row, refusal == NULL);
		put_text(&row, refusal ? refusal->message : NULL);
		put_int(&row, plan.progress);
		put_int(&row, plan.goal);
		put_bundle(&row, &plan.reward);
		put_json(&row, cleared_parts(player, reset));
		put_bundle(&row, &resources);
		put_int(&row, clears(player, reset, "items") ? count_items(player) : 0);
		put_json(&row, newly_unlocked(player, reset));
		put_int(&row, call->world->version);
		put_text(&row, refusal_code(refusal));
		return_row(call, &row);
	}
}
SQL_READ(reset_preview);

static void
return_holding(const Player *player, const char *kind, const char *key, int64 amount, Reset reset)
{
	Row row = {0};

	put_text(&row, kind);
	put_text(&row, key);
	put_int(&row, amount);
	put_text(&row, reset_names[reset]);
	return_row(player->call, &row);
}

static void
return_progress(const Player *player, const Content *content)
{
	const Tally *progress = player_book(player, BOOK_PROGRESS);
	const char *kind = content->offer.noun;
	Reset reset = part_reset(player, content_kinds[content->kind].reset_part);

	/* The first zone is recorded like the others, but stays open whatever is cleared. */
	if (content->kind == KIND_ZONE && zone_is_open(&(Tally){0}, content))
		return;
	if (content_count(progress, content) > 0)
		return_holding(player, kind, content->offer.key, content_count(progress, content), reset);
	if (content->offer.seconds > 0 && running_journey(player, content->kind).content == content)
		return_holding(player, psprintf("running_%s", kind), content->offer.key, 1, reset);
}

/* All that clear_mode() looks at, unless it is as a new character has it. */
static void
holdings(Call *call, Player *player)
{
	List *clearable = clearable_content(call->rules);
	List *items = all_items(player);
	int64 xp = player_experience(player).xp;

	settle_income(player);
	foreach_count(held, player_wallet(player))
		return_holding(player, "resource", held->key, held->value,
					   resource_reset(player, held->key));
	foreach_ptr(GameItem, item, items)
		return_holding(player, "item", item->id, 1, part_reset(player, "items"));
	foreach_ptr(const Content, content, clearable)
		return_progress(player, content);

	if (xp > 0)
		return_holding(player, "experience", "xp", xp, part_reset(player, "experience"));
	foreach_row(stat, call->rules->stats)
	{
		if (player_stat(player, stat) != stat->start_value)
			return_holding(player, "stat", stat->key, player_stat(player, stat),
						   part_reset(player, "stats"));
	}
}
SQL_READ(holdings);
