/*
 * define_game.c
 *		The sheets of settings, modes and resources, and what makes them valid.
 */
#include "postgres.h"

#include "datatype/timestamp.h"
#include "miscadmin.h"

#include "compile/definition.h"
#include "pg/time_zones.h"

const char *const reset_names[] = {"prestige", "transcendence", "apotheosis", "never", NULL};

static const Field settings_fields[] = {
	REFERENCE(settings, currency, resources),
	REFERENCE(settings, first_mode, modes),
	COLUMN(settings, default_ladder),
	COLUMN(settings, enhancement_bonus),
	REFERENCE(settings, dignity_stat, stats),
	COLUMN(settings, undo_seconds),
	COLUMN(settings, max_group_size),
	COLUMN(settings, xp_group_bonus),
	COLUMN(settings, job_xp_group_bonus),
	COLUMN(settings, rarity_points_multiplier),
	COLUMN(settings, rarity_points_level_step),
	COLUMN(settings, specialist_points_after_level),
	COLUMN(settings, specialist_points_per_level),
	COLUMN(settings, income_cap_seconds),
	COLUMN(settings, daily_challenges),
	COLUMN(settings, time_zone),
	COLUMN(settings, day_starts_at),
	CHOICE(settings, week_starts_on, WORDS(settings, week_starts_on)),
	COLUMN(settings, market_fee),
	COLUMN(settings, bag_size),
};

static void
link_settings(Compiler *compiler, Ruleset *rules)
{
	Settings *settings = rules->settings_sheet.rows;

	rules->settings = settings;
	if (rules->settings_sheet.count != 1)
	{
		report(compiler, NULL, NULL, "must have exactly one row");
		give_up_sheet(compiler);
		return;
	}

	/*
	 * PostgreSQL keeps a zone for the life of the backend.  A name can leave the
	 * system's zones after a publish, and then only the calendar stops working.
	 */
	settings->zone = pg_tzset(settings->time_zone);
	if (settings->zone != NULL && !pg_tz_acceptable(settings->zone))
		settings->zone = NULL;
}

static void
check_settings(Compiler *compiler, const Ruleset *rules)
{
	const Settings *settings = rules->settings;

	if (!is_zone_name(settings->time_zone))
		report(compiler, NULL, "time_zone", "\"%s\" is not the name of a time zone: %s",
			   settings->time_zone, suggest_zone(settings->time_zone));
	if (settings->currency->retired)
		report(compiler, NULL, "currency", "%s is retired", settings->currency->key);
	if (settings->first_mode->retired)
		report(compiler, NULL, "first_mode", "%s is retired", settings->first_mode->key);
	if (settings->first_mode->unlocked_by != NULL)
		report(compiler, NULL, "first_mode", "%s is locked for a new character",
			   settings->first_mode->key);
}

const SheetDef settings_sheet = {SHEET(settings, settings_fields), .link = link_settings,
								 .check = check_settings};

static const Field mode_fields[] = {
	COLUMN(modes, key),
	COLUMN(modes, position, ORDERS),
	COLUMN(modes, name),
	REFERENCE(modes, unlocked_by, modes),
	COLUMN(modes, gold_income),
	COLUMN(modes, boss_hp),
	COLUMN(modes, rewards),
	COLUMN(modes, quest_failure_first),
	COLUMN(modes, quest_failure_last),
	COLUMN(modes, purchase_costs),
	COLUMN(modes, reset_thresholds),
	COLUMN(modes, colours),
	COLUMN(modes, retired),
};

static void
check_modes(Compiler *compiler, const Ruleset *rules)
{
	foreach_row(mode, rules->modes)
	{
		const GameMode *earlier = mode->unlocked_by;

		CHECK_FOR_INTERRUPTS();
		for (int hops = 0; earlier != NULL && hops < rules->modes.count; hops++)
			earlier = earlier->unlocked_by;
		if (earlier != NULL)
			report(compiler, mode, "unlocked_by", "leads into a cycle, so the mode never unlocks");
	}
}

const SheetDef modes_sheet = {SHEET(modes, mode_fields), .check = check_modes};

static const Field resource_fields[] = {
	COLUMN(resources, key),
	COLUMN(resources, name),
	REFERENCE(resources, mode, modes),
	CHOICE(resources, cleared_by, reset_names),
	COLUMN(resources, lore),
	COLUMN(resources, retired),
	COLUMN(resources, tradeable, NULL_FLAG(resources, tradeable_is_null)),
	COLUMN(resources, refill_amount),
	COLUMN(resources, refill_seconds),
	COLUMN(resources, refill_up_to),
	REFERENCE(resources, then_spend, resources),
	COLUMN(resources, lasts_seconds),
	CHOICE(resources, period, WORDS(resources, period)),
	COLUMN(resources, lasts_periods),
	CHOICE(resources, renewal, WORDS(resources, renewal)),
	COLUMN(resources, ends_at, IF_NULL(DT_NOEND)),
	COLUMN(resources, counts),
	COLUMN(resources, repeats_at),
};

static bool
can_expire(const Resource *resource)
{
	return has_length(resource) || resource->ends_at != DT_NOEND;
}

static void
link_deadline(Compiler *compiler, Ruleset *rules, Resource *resource)
{
	const char *column = resource->lasts_seconds > 0 ? "lasts_seconds"
						 : has_length(resource)      ? "period"
													 : "ends_at";

	if (resource->lasts_seconds > 0 && resource->period != PERIOD_EVER)
		report(compiler, resource, "period", "a length is in seconds or in periods, not both");
	if (resource->lasts_periods > 0 && resource->period == PERIOD_EVER)
		report(compiler, resource, "lasts_periods", "needs a period of day, week or month");
	if (resource->renewal != RENEWAL_KEEP && !has_length(resource))
		report(compiler, resource, "renewal", "needs a length, in lasts_seconds or period");
	if (has_length(resource) && resource->tradeable)
		report(compiler, resource, "tradeable",
			   "a resource with a length cannot be traded, since that would renew it");
	if (can_expire(resource) && resource->refill_up_to > 0)
		report(compiler, resource, column, "a resource that refills cannot have a deadline");
	if (can_expire(resource) && resource == rules->settings->currency)
		report(compiler, resource, column, "the currency cannot have a deadline");
	if (resource->then_spend != NULL && can_expire(resource->then_spend))
		report(compiler, resource, "then_spend",
			   "%s has a deadline, and money that was paid for must not expire",
			   resource->then_spend->key);

	resource->lasts_periods = Max(resource->lasts_periods, 1);
	rules->has_lengths |= has_length(resource);
	if (resource->ends_at != DT_NOEND)
		tally_put(&rules->resource_ends, resource->key, resource->ends_at);
}

static void
link_resources(Compiler *compiler, Ruleset *rules)
{
	int refilling = 0;

	foreach_row(resource, rules->resources)
	{
		int given = (resource->refill_amount > 0) + (resource->refill_seconds > 0) +
					(resource->refill_up_to > 0);
		const Resource *later = resource->then_spend;

		/* A player could park a full bar on a friend, and take it back on top of the refill. */
		if (resource->tradeable_is_null)
			resource->tradeable = given == 0 && !has_length(resource);
		link_deadline(compiler, rules, resource);

		if (given == 1 || given == 2)
			report(compiler, resource, "refill_amount",
				   "energy needs all of refill_amount, refill_seconds and refill_up_to");
		if (given == 3 && !resource->retired)
		{
			resource->next_refilling = rules->first_refilling;
			rules->first_refilling = resource;
			refilling++;
		}

		for (int hops = 0; later != NULL && hops < MAX_THEN_SPEND; hops++)
			later = later->then_spend;
		if (later != NULL)
		{
			report(compiler, resource, "then_spend",
				   "leads into a cycle, or through more than %d resources", MAX_THEN_SPEND);
			give_up_sheet(compiler);
		}
	}
	if (refilling > MAX_REFILLING)
		report(compiler, NULL, "refill_amount", "more than %d resources refill", MAX_REFILLING);
	rules->resource_endings = list_endings(&rules->resource_ends);
}

static void
check_resources(Compiler *compiler, const Ruleset *rules)
{
	const Resource *clash = find_row(rules->resources, TRADE_ITEMS_KEY);

	if (clash != NULL)
		report(compiler, clash, "key", "is reserved for the list of items in a trade");
}

const SheetDef resources_sheet = {SHEET(resources, resource_fields), .link = link_resources,
								  .check = check_resources};
