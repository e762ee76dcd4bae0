/*
 * read_steps.c
 *		Reading a list of steps from JSON, whole, before any of them runs.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/steps.h"
#include "rules/conditions.h"

static const char *const step_names[NUM_STEP_KINDS] = {
	[STEP_REQUIRE] = "require",
	[STEP_SPEND] = "spend",
	[STEP_GRANT] = "grant",
	[STEP_ROLL_LOOT] = "roll_loot",
	[STEP_DESTROY_ITEM] = "destroy_item",
	[STEP_ADD_XP] = "add_xp",
	[STEP_ADJUST_STATS] = "adjust_stats",
	[STEP_EDIT_ITEM] = "edit_item",
	[STEP_ROLL] = "roll",
	[STEP_ONCE] = "once",
	"speed_up",
};

typedef struct StepReader
{
	const Ruleset *rules;
	int count;
	const char *place; /* of the step in hand */
} StepReader;

static List *read_list(StepReader *reader, List *elements, const char *prefix, int depth);

static Tally
read_stats(const Ruleset *rules, JsonRecord record)
{
	List *keys = record_keys(&record, MAX_BUNDLE_KINDS);
	Tally stats = {0};

	foreach_ptr(const char, key, keys)
	{
		const Stat *stat = require_row(rules->stats, key, "stat");

		tally_put(&stats, stat->key, record_amount(&record, stat->key, stat->key, -PG_INT64_MAX));
	}
	return stats;
}

static bool
has_group(JsonRecord *record, const char *key)
{
	const JsonbValue *member = record_member(record, key);

	return member != NULL && member->type != jbvNumeric && member->type != jbvString;
}

static void
add_group(Tally *least, const char *prefix, Tally group)
{
	foreach_count(count, &group)
		tally_put(least, psprintf("%s%s", prefix, count->key), count->value);
}

/* As in the sheet, but a key that has two meanings can go under "stats" or "resources". */
Requirement
read_requirement(const Ruleset *rules, JsonRecord record)
{
	List *keys = record_keys(&record, MAX_BUNDLE_KINDS);
	Tally *least = palloc0(sizeof(Tally));

	if (has_group(&record, "stats"))
		add_group(least, STAT_NAME_PREFIX, read_stats(rules, record_object(&record, "stats")));
	if (has_group(&record, "resources"))
	{
		JsonRecord resources = record_object(&record, "resources");

		add_group(least, RESOURCE_NAME_PREFIX, read_amounts(rules, &resources, NULL));
	}

	foreach_ptr(const char, name, keys)
	{
		const char *key;
		Meaning meaning;

		if ((strcmp(name, "stats") == 0 || strcmp(name, "resources") == 0) &&
			has_group(&record, name))
			continue;
		tally_put(least, name, record_amount(&record, name, shorten(name), -PG_INT64_MAX));
		meaning = meaning_of(rules, name, &key);
		if (meaning == MEANS_NOTHING)
			refuse_unknown_key(name, "stat or resource");
		check_record(meaning != MEANS_SEVERAL, &record, name,
					 "go under \"stats\" or \"resources\", as it has several meanings");
	}
	return (Requirement){least};
}

static void
read_fork(StepReader *reader, JsonRecord record, Step *step, int depth)
{
	List *won = record_array(&record, "then", MAX_STEPS);
	List *lost = record_array(&record, "else", MAX_STEPS);

	step->key = check_key(record_text(&record, "name"), "a roll's name");
	step->as.fork.chance = check_chance(record_number(&record, "chance"), "chance");
	close_record(&record);

	check_quota(depth + 1, MAX_ROLL_DEPTH, "rolls within one another");
	step->as.fork.won = read_list(reader, won, psprintf("%s.then.", step->place), depth + 1);
	step->as.fork.lost = read_list(reader, lost, psprintf("%s.else.", step->place), depth + 1);
}

/* The step's one member says its kind. */
static StepKind
read_kind(JsonRecord *record)
{
	List *keys = record_keys(record, MAX_RECORD_KEYS);

	check_shape(list_length(keys) == 1, record->name, "an object with one member");
	for (StepKind kind = 0; kind < NUM_STEP_KINDS; kind++)
	{
		if (strcmp(linitial(keys), step_names[kind]) == 0)
			return kind;
	}
	refuse(REASON_invalid_argument,
		   "\"%s\" is not a kind of step" HINT
		   "The kinds are require, spend, grant, roll_loot, destroy_item, add_xp, "
		   "adjust_stats, edit_item, roll, once and speed_up.",
		   shorten(linitial(keys)));
}

static Step
read_step(StepReader *reader, const JsonbValue *element, int depth)
{
	const Ruleset *rules = reader->rules;
	JsonRecord record = open_record(element, "a step");
	Step step = {read_kind(&record), reader->place};
	const char *name = step_names[step.kind];
	JsonRecord body;

	record.refuses_nulls = true;
	switch (step.kind)
	{
		case STEP_REQUIRE:
			step.as.requirement = read_requirement(rules, record_object(&record, name));
			break;
		case STEP_SPEND:
			body = record_object(&record, name);
			step.as.amounts = read_bundle(rules, &body, NULL);
			break;
		case STEP_SPEED_UP:
			body = record_object(&record, name);
			step.as.speed_up.job_seq = record_amount(&body, "job_seq", "job_seq", 1);
			step.as.speed_up.seconds = record_amount(&body, "seconds", "seconds", 1);
			close_record(&body);
			break;
		case STEP_GRANT:
			body = record_object(&record, name);
			check_record(record_keys(&body, MAX_BUNDLE_KINDS) != NIL, &record, name,
						 "not be empty");
			step.as.gift = read_gift(rules, body);
			break;
		case STEP_ROLL_LOOT:
			step.as.table =
				require_row(rules->loot_tables, record_text(&record, name), "loot table");
			check_not_retired(!step.as.table->in_play, "loot table", step.as.table->key);
			break;
		case STEP_DESTROY_ITEM:
		case STEP_ONCE:
			step.key = record_text(&record, name);
			if (step.kind == STEP_DESTROY_ITEM)
				(void) check_id(step.key, "an item's id");
			check_record(*step.key != '\0', &record, name, "not be empty");
			break;
		case STEP_ADD_XP:
			step.as.xp = record_amount(&record, name, name, 0);
			break;
		case STEP_ADJUST_STATS:
			step.as.amounts = read_stats(rules, record_object(&record, name));
			foreach_count(stat, &step.as.amounts)
				check_not_retired(find_row(rules->stats, stat->key)->retired, "stat", stat->key);
			break;
		case STEP_EDIT_ITEM:
			body = record_object(&record, name);
			step.key = record_id(&body, "item_id");
			step.as.edit = read_item_edit(rules, &body);
			close_record(&body);
			break;
		case STEP_ROLL:
			read_fork(reader, record_object(&record, name), &step, depth);
			break;
		case NUM_STEP_KINDS:
			pg_unreachable();
	}
	return step;
}

static List *
read_list(StepReader *reader, List *elements, const char *prefix, int depth)
{
	List *steps = NIL;

	foreach_ptr(const JsonbValue, element, elements)
	{
		reader->place = psprintf("%s%d", prefix, foreach_current_index(element) + 1);
		check_quota(++reader->count, MAX_STEPS, "steps");
		steps = add_step(steps, read_step(reader, element, depth));
	}
	return steps;
}

List *
read_steps(const Ruleset *rules, Jsonb *json)
{
	List *elements = json_elements(json_root(json), "steps", MAX_STEPS);
	StepReader reader = {rules};
	ErrorContextCallback frame;
	List *steps;

	check_shape(elements != NIL, "steps", "a list of at least one step");
	begin_naming_steps(&frame, &reader.place);
	steps = read_list(&reader, elements, "", 0);
	end_naming_steps(&frame);
	return steps;
}
