/*
 * define_tracks.c
 *		The sheet of milestones and the resources that count, and what makes them valid.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_cells.h"
#include "compile/define_tracks.h"
#include "compile/definition.h"
#include "pg/compat.h"
#include "rules/conditions.h"
#include "rules/offer.h"
#include "rules/tracks.h"

bool (*is_built_in)(CountKind kind, const char *name);

static const char *const count_prefixes[NUM_COUNT_KINDS] = {"action/", "spent/", "gained/",
															"metric/"};

static const char *const counted_nouns[NUM_COUNT_KINDS] = {"action", "resource", "resource",
														   "metric"};

static const Field milestone_fields[] = {
	COLUMN(milestones, track, ORDERS),
	COLUMN(milestones, level, ORDERS),
	COLUMN(milestones, lane, LABEL),
	COLUMN(milestones, amount, NULL_FLAG(milestones, amount_is_null)),
	COLUMN_AS(milestones, requires, offer.requirement.least),
	COLUMN_AS(milestones, reward, offer.reward),
	COLUMN_AS(milestones, reward_items, offer.reward_items),
	COLUMN_AS(milestones, stats, offer.stats),
	COLUMN(milestones, automatic),
	COLUMN_AS(milestones, may_gain, offer.may_gain),
};

/* The name that a word of "counts" has after its prefix, or NULL if nothing has that name. */
static const char *
counted_name(const Ruleset *rules, CountKind kind, const char *name)
{
	if (kind == COUNT_SPENT || kind == COUNT_GAINED)
		return find_row(rules->resources, name) ? name : NULL;
	if (is_built_in(kind, name))
		return name;
	if (kind == COUNT_METRIC)
		return NULL;

	/* A backend can give transact() any name. */
	if (after_prefix(name, CUSTOM_PREFIX) != NULL)
		return name;
	return find_row(rules->custom_actions, name) ? psprintf(CUSTOM_PREFIX "%s", name) : NULL;
}

static void
link_counts(Compiler *compiler, Resource *resource, List **countings)
{
	Tally words = words_in(resource->counts);

	foreach_count(word, &words)
	{
		CountKind kind = 0;
		Counting *counting = palloc0(sizeof(Counting));

		while (kind < NUM_COUNT_KINDS && after_prefix(word->key, count_prefixes[kind]) == NULL)
			kind++;
		if (kind < NUM_COUNT_KINDS)
			*counting = (Counting){counted_name(compiler->rules, kind, strchr(word->key, '/') + 1),
								   resource};
		if (kind == NUM_COUNT_KINDS)
			report(compiler, resource, "counts",
				   "\"%s\" does not start with action/, spent/, gained/ or metric/", word->key);
		else if (counting->name == NULL)
			report(compiler, resource, "counts", "\"%s\" names no %s that can be counted",
				   word->key, counted_nouns[kind]);
		else if (kind == COUNT_GAINED && strcmp(counting->name, resource->key) == 0)
			report(compiler, resource, "counts", "a resource cannot count its own gains");
		else
			countings[kind] = lappend(countings[kind], counting);
		resource->is_track = compiler->rules->track_index.counts = true;
	}
}

static int
by_name(const ListCell *a, const ListCell *b)
{
	return strcmp(((const Counting *) lfirst(a))->name, ((const Counting *) lfirst(b))->name);
}

/* Players could pool a track, or pass it round so that each is paid. */
static void
link_track(Compiler *compiler, Resource *resource)
{
	if (resource->tradeable && !resource->tradeable_is_null)
		report(compiler, resource, "tradeable",
			   "a resource that counts or has milestones cannot be traded");
	if (resource == compiler->rules->settings->currency || resource->refill_up_to > 0)
		report(compiler, resource, NULL,
			   "the currency and energy cannot count or have milestones: add a resource that "
			   "counts gained/%s",
			   resource->key);
	if (strcmp(resource->key, OWN_LEVEL) == 0)
		report(compiler, resource, "key", "is the name of the character's own track");
	resource->tradeable = false;
}

static void
link_resources(Compiler *compiler, Ruleset *rules)
{
	List *countings[NUM_COUNT_KINDS] = {0};

	turn_to(compiler, SHEET_resources);
	foreach_row(resource, rules->resources)
	{
		bool has_rows =
			strcmp(resource->key, OWN_LEVEL) != 0 && track_rows(rules, resource->key).count > 0;

		resource->is_track = has_rows;
		link_counts(compiler, resource, countings);
		if (resource->is_track)
			link_track(compiler, resource);
		if (resource->repeats_at > 0 && !has_rows && !resource->retired)
			report(compiler, resource, "repeats_at", "needs rows in milestones");
	}
	turn_to(compiler, SHEET_milestones);

	for (CountKind kind = 0; kind < NUM_COUNT_KINDS; kind++)
	{
		Counting *rows = palloc(list_length(countings[kind]) * sizeof(Counting));

		list_sort(countings[kind], by_name);
		rules->track_index.countings[kind].rows = rows;
		rules->track_index.countings[kind].count = list_length(countings[kind]);
		foreach_ptr(const Counting, counting, countings[kind])
			*rows++ = *counting;
	}
}

/* The lanes of one level, which come after "before" unless that is NULL. */
static void
link_level(Compiler *compiler, Milestones lanes, const Milestone *before)
{
	bool is_own = strcmp(lanes.rows->track, OWN_LEVEL) == 0;
	int64 amount = is_own ? lanes.rows->level : -1;

	foreach_row(row, lanes)
	{
		if (row->amount_is_null)
			continue;
		if (is_own)
			report(compiler, row, "amount",
				   "is for a track; the character's levels are in the sheet levels");
		else if (amount >= 0 && row->amount != amount)
			report(compiler, row, "amount", "differs from the %lld of another lane",
				   (long long) amount);
		amount = row->amount;
	}
	if (amount < 0)
		report(compiler, lanes.rows, "amount", "must say how much reaches the level");
	else if (before != NULL && amount <= before->amount && !is_own)
		report(compiler, lanes.rows, "amount", "must be more than the %lld of level %d",
			   (long long) before->amount, before->level);
	foreach_row(row, lanes)
		row->amount = amount;
}

static void
index_automatic(Ruleset *rules, const Milestone *row)
{
	TrackIndex *index = &rules->track_index;

	index->automatic = true;
	tally_put(&index->tracks, row->track, 1);
	foreach_count(least, row->offer.requirement.least)
	{
		const char *key;
		Meaning meaning = meaning_of(rules, least->key, &key);
		const Resource *resource = meaning == MEANS_RESOURCE || meaning == MEANS_TRACK_LEVEL
									   ? find_row(rules->resources, key)
									   : NULL;

		if (resource == NULL || resource->refill_up_to > 0 || resource == rules->settings->currency)
			index->awaits_any = true;
		else
			tally_put(&index->awaited, resource->key, 1);
	}
}

static void
link_milestones(Compiler *compiler, Ruleset *rules)
{
	Milestones lanes = {rules->milestones.rows};
	const Milestone *before = NULL;

	foreach_row(row, rules->milestones)
	{
		const Milestone *next =
			row + 1 < rules->milestones.rows + rules->milestones.count ? row + 1 : NULL;
		bool ends_track = next == NULL || strcmp(next->track, row->track) != 0;

		CHECK_FOR_INTERRUPTS();
		prepare_offer(&row->offer, OFFER_MILESTONE, "milestone");
		row->offer.is_prize = true;
		link_conditions(compiler, row, false, &row->offer.requirement, &row->offer.cohorts);
		link_rewards(compiler, rules, &row->offer);
		if (strcmp(row->track, OWN_LEVEL) != 0 && find_row(rules->resources, row->track) == NULL)
			report(compiler, row, "track", "\"%s\" is not a key of resources", row->track);
		tally_put(&rules->track_index.tracks, row->track,
				  tally_get(&rules->track_index.tracks, row->track));
		if (row->automatic)
			index_automatic(rules, row);

		lanes.count++;
		if (!ends_track && next->level == row->level)
			continue;
		link_level(compiler, lanes, before);
		lanes = (Milestones){row + 1};
		before = ends_track ? NULL : row;
	}
	link_resources(compiler, rules);
}

/* Each life would bring on the next, whatever may_gain says. */
static void
check_feeds_itself(Compiler *compiler, const Ruleset *rules, const Resource *track)
{
	Milestones rows = track_rows(rules, track->key);
	Tally given = {0};
	Tally counted = {0};
	int64 fed;

	foreach_row(row, rows)
	{
		foreach_count(part, row->offer.reward)
			tally_raise(&given, part->key, part->value);
	}
	add_counted(rules, COUNT_GAINED, &given, 1, &counted);
	fed = saturating_add(tally_get(&given, track->key), tally_get(&counted, track->key));
	if (fed >= track->repeats_at)
		report(compiler, track, "repeats_at",
			   "feeds itself without end: a life takes %lld, and its milestones add %lld",
			   (long long) track->repeats_at, (long long) fed);
}

static void
check_milestones(Compiler *compiler, const Ruleset *rules)
{
	turn_to(compiler, SHEET_resources);
	foreach_row(track, rules->resources)
	{
		CHECK_FOR_INTERRUPTS();
		if (track->repeats_at > 0 && !track->retired && track->ends_at > compiler->now)
			check_feeds_itself(compiler, rules, track);
	}
	turn_to(compiler, SHEET_milestones);

	foreach_row(row, rules->milestones)
	{
		const Resource *track =
			strcmp(row->track, OWN_LEVEL) == 0 ? NULL : find_row(rules->resources, row->track);

		if (track == NULL && row->level > Max(rules->levels.count, 1))
			warn(compiler, row, "level", "can never be reached, as the top level is %d",
				 Max(rules->levels.count, 1));
		if (track != NULL && track->repeats_at > 0 && row->amount > track->repeats_at)
			report(compiler, row, "amount", "can never be reached, as the track repeats at %lld",
				   (long long) track->repeats_at);
	}
}

const SheetDef milestones_sheet = {SHEET(milestones, milestone_fields), .link = link_milestones,
								   .check = check_milestones, .needs = {SHEET_custom_actions}};
