/*
 * measures.c
 *		What a simulation measures of each player on each day.
 *
 * A measure has a series for each of its keys, with one amount for each day and player.  That is
 * all the memory that grows in a simulation, and it does not depend on the number of actions.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/tuplestore.h"

#include "engine/expiry.h"
#include "engine/traits.h"
#include "reads/figures.h"
#include "rules/tracks.h"
#include "simulator/measures.h"
#include "store/items.h"

#define WORN_PREFIX "worn/"

/* In the order of their names */
typedef enum Measure
{
	MEASURE_ACTIONS,
	MEASURE_BALANCE,
	MEASURE_GOAL,
	MEASURE_ITEM_LEVEL,
	MEASURE_ITEMS,
	MEASURE_LEVEL,
	MEASURE_REFUSALS,
	MEASURE_SHORT_OF,
	MEASURE_SINKS,
	MEASURE_SOURCES,
	MEASURE_TRACK_LEVEL,
	NUM_MEASURES
} Measure;

static const char *const measure_names[NUM_MEASURES] = {
	"actions",  "balance",  "goal",  "item_level", "items",      "level",
	"refusals", "short_of", "sinks", "sources",    "track_level"};

typedef struct Goal
{
	int64 *reached; /* its own series */
	const int64 *watched;
	bool adds_up; /* the watched series has what happened in each day */
	int64 at_least;
	int64 so_far;
} Goal;

struct Measures
{
	MemoryContext memory;
	int players;
	int days;
	int day;
	int place; /* in each series, of the day and the player in hand */

	List *series;
	Tally keys[NUM_MEASURES]; /* the place of each one's series in that list */
	StringInfoData key;

	Tally item_ids; /* those that the plan grants */
	List *goals;
};

Measures *
new_measures(int players, int days)
{
	Measures *measures = palloc(sizeof(Measures));

	*measures = (Measures){CurrentMemoryContext, players, days};
	initStringInfo(&measures->key);
	return measures;
}

static int64 *
series_of(Measures *measures, Measure measure, const char *key)
{
	int64 place = tally_get_or(&measures->keys[measure], key, -1);
	int64 length = (int64) measures->players * measures->days;
	MemoryContext caller;

	if (place >= 0)
		return list_nth(measures->series, (int) place);

	if ((list_length(measures->series) + 1) * length > MAX_SIMULATED_AMOUNTS)
		refuse(REASON_limit_exceeded,
			   "the simulation would measure more than %d{limit} amounts" DETAIL
			   "It has one for each player, day, measure and key." HINT
			   "Simulate fewer players or days in one call.",
			   MAX_SIMULATED_AMOUNTS);
	caller = MemoryContextSwitchTo(measures->memory);
	tally_put(&measures->keys[measure], pstrdup(key), list_length(measures->series));
	measures->series = lappend(measures->series, palloc0(length * sizeof(int64)));
	MemoryContextSwitchTo(caller);
	return llast(measures->series);
}

static void
add_amount(Measures *measures, Measure measure, const char *key, int64 amount)
{
	int64 *total = &series_of(measures, measure, key)[measures->place];

	*total = saturating_add(*total, amount);
}

/* Under the key, and unless the detail is NULL under KEY/DETAIL too. */
static void
add_in_detail(Measures *measures, Measure measure, const char *key, const char *detail,
			  int64 amount)
{
	add_amount(measures, measure, key, amount);
	if (detail == NULL)
		return;
	resetStringInfo(&measures->key);
	appendStringInfoString(&measures->key, key);
	appendStringInfoChar(&measures->key, '/');
	appendStringInfoString(&measures->key, detail);
	add_amount(measures, measure, measures->key.data, amount);
}

static void
add_all(Measures *measures, Measure measure, const Tally *amounts, const char *detail)
{
	foreach_count(count, amounts)
		add_in_detail(measures, measure, count->key, detail, count->value);
}

void
watch_items(Measures *measures, const Tally *item_ids)
{
	measures->item_ids = *item_ids;
	foreach_count(id, item_ids)
		(void) series_of(measures, MEASURE_ITEM_LEVEL, id->key);
}

/* Returns what follows the first slash, or NULL.  Sets *head to what comes before. */
static const char *
split_key(const char *key, const char **head)
{
	const char *slash = strchr(key, '/');

	*head = slash ? pnstrdup(key, slash - key) : key;
	return slash ? slash + 1 : NULL;
}

/* Returns false for a measure that no goal can have. */
static bool
check_measured_key(const Ruleset *rules, const MadeNames *made, Measure measure, const char *key)
{
	const char *head;
	const char *detail = split_key(key, &head);

	switch (measure)
	{
		case MEASURE_ACTIONS:
			check_action_name(rules, head, made);
			if (detail != NULL)
				check_offer_key(rules, detail);
			break;
		case MEASURE_SINKS:
		case MEASURE_SOURCES:
			(void) require_row(rules->resources, head, "resource");
			if (detail != NULL && !is_side_flow(detail))
				check_action_name(rules, detail, made);
			break;
		case MEASURE_BALANCE:
		case MEASURE_SHORT_OF:
			(void) require_row(rules->resources, key, "resource");
			break;
		case MEASURE_ITEM_LEVEL:
			if (after_prefix(key, WORN_PREFIX) != NULL)
				(void) require_row(rules->slots, detail, "slot");
			else
				check_granted_id(key, made);
			break;
		case MEASURE_ITEMS:
			(void) require_row(rules->item_templates, key, "template");
			break;
		case MEASURE_TRACK_LEVEL:
			(void) require_row(rules->resources, key, "track");
			require_track_key(rules, key);
			break;
		case MEASURE_LEVEL:
			break;
		case MEASURE_GOAL:
		case MEASURE_REFUSALS:
		case NUM_MEASURES:
			return false;
	}
	return true;
}

void
read_goal(Measures *measures, const Ruleset *rules, const MadeNames *made, JsonRecord record)
{
	const char *name = record_id(&record, "name");
	const char *measure_name = record_text(&record, "measure");
	Goal *goal = palloc0(sizeof(Goal));
	Measure measure = 0;
	const char *key;

	while (measure < NUM_MEASURES && strcmp(measure_names[measure], measure_name) != 0)
		measure++;
	key = record_optional_text(&record, "key");
	check_record(measure == NUM_MEASURES ||
					 (measure == MEASURE_LEVEL) == (key == NULL || key[0] == '\0'),
				 &record, "key", "be given for every measure but level");
	key = key ? key : "";
	check_record(check_measured_key(rules, made, measure, key), &record, "measure",
				 "be balance, level, track_level, item_level, items, sources, sinks, short_of or "
				 "actions");
	check_record(tally_get_or(&measures->keys[MEASURE_GOAL], name, -1) < 0, &record, "name",
				 "differ from that of every other goal");
	goal->at_least = record_int(&record, "at_least", 1, PG_INT64_MAX);
	close_record(&record);

	goal->reached = series_of(measures, MEASURE_GOAL, name);
	goal->watched = series_of(measures, measure, key);
	goal->adds_up = measure == MEASURE_ACTIONS || measure == MEASURE_SHORT_OF ||
					measure == MEASURE_SINKS || measure == MEASURE_SOURCES;
	measures->goals = lappend(measures->goals, goal);
}

void
begin_day(Measures *measures, int player, int day)
{
	measures->day = day;
	measures->place = day * measures->players + player;
}

static void
add_flow(Measures *measures, const ResourceFlow *flow)
{
	add_all(measures, MEASURE_SOURCES, &flow->sources, flow->action);
	add_all(measures, MEASURE_SINKS, &flow->sinks, flow->action);
}

/* Sources and sinks are those that the daily totals would have for the entry. */
void
measure_action(Measures *measures, const Action *action, const Entry *entry, const char *offer)
{
	ResourceFlow flows[NUM_SIDE_FLOWS];

	find_side_flows(entry, flows);
	for (int i = 0; i < NUM_SIDE_FLOWS; i++)
		add_flow(measures, &flows[i]);
	if (!action->trade)
		add_flow(measures, &(ResourceFlow){entry->action, entry->gained, entry->paid});
	add_in_detail(measures, MEASURE_ACTIONS, entry->action, action->named_by ? NULL : offer, 1);
}

void
measure_refusal(Measures *measures, const Refusal *refusal)
{
	const Tally *missing = refusal_bundle(refusal, "missing");

	add_amount(measures, MEASURE_REFUSALS, reason_name(refusal->reason), 1);
	foreach_count(resource, missing)
		add_amount(measures, MEASURE_SHORT_OF, resource->key, 1);
}

static void
measure_items(Measures *measures, const Player *player)
{
	List *items = read_items(player->character, player->mode->key);

	foreach_ptr(const GameItem, item, items)
	{
		if (item_is_gone(player->call, item))
			continue;
		add_amount(measures, MEASURE_ITEMS, item->template_key, 1);
		if (tally_get(&measures->item_ids, item->id) != 0)
			add_amount(measures, MEASURE_ITEM_LEVEL, item->id, item->level);
		if (item->slot != NULL)
			add_amount(measures, MEASURE_ITEM_LEVEL, psprintf(WORN_PREFIX "%s", item->slot),
					   item->level);
	}
}

/* The player is in its active mode at the last moment of the day, and is thrown away afterwards. */
void
end_day(Measures *measures, Player *player)
{
	const Ruleset *rules = player->call->rules;
	const Tally *funds = player_funds(player);

	add_all(measures, MEASURE_BALANCE, funds, NULL);
	add_amount(measures, MEASURE_LEVEL, "", player_experience(player).level);
	foreach_count(track, &rules->track_index.tracks)
	{
		if (strcmp(track->key, OWN_LEVEL) != 0)
			add_amount(measures, MEASURE_TRACK_LEVEL, track->key,
					   level_at(track_rows(rules, track->key), tally_get(funds, track->key)));
	}
	measure_items(measures, player);

	foreach_ptr(Goal, goal, measures->goals)
	{
		int64 before = measures->day > 0 ? goal->so_far : 0;
		int64 today = goal->watched[measures->place];

		goal->so_far = goal->adds_up ? saturating_add(before, today) : Max(before, today);
		goal->reached[measures->place] = goal->so_far >= goal->at_least;
	}
}

/* In order of day, measure and key. */
void
return_measures(const Measures *measures, ReturnSetInfo *set)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "game_rules row", ALLOCSET_DEFAULT_SIZES);
	Datum *amounts = palloc(measures->players * sizeof(Datum));

	for (int day = 0; day < measures->days; day++)
	{
		for (Measure measure = 0; measure < NUM_MEASURES; measure++)
		{
			foreach_count(key, &measures->keys[measure])
			{
				const int64 *series = list_nth(measures->series, (int) key->value);
				MemoryContext caller = MemoryContextSwitchTo(scratch);
				Datum values[4];

				CHECK_FOR_INTERRUPTS();
				for (int player = 0; player < measures->players; player++)
					amounts[player] = Int64GetDatum(series[day * measures->players + player]);
				values[0] = Int32GetDatum(day + 1);
				values[1] = CStringGetTextDatum(measure_names[measure]);
				values[2] = CStringGetTextDatum(key->key);
				values[3] = PointerGetDatum(construct_array(amounts, measures->players, INT8OID,
															sizeof(int64), FLOAT8PASSBYVAL,
															TYPALIGN_DOUBLE));
				tuplestore_putvalues(set->setResult, set->setDesc, values,
									 (bool[]){false, false, false, false});
				MemoryContextSwitchTo(caller);
				MemoryContextReset(scratch);
			}
		}
	}
}
