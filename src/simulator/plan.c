/*
 * plan.c
 *		Reading a plan, and refusing it with the place of its first fault.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datetime.h"

#include "compile/calendar.h"
#include "engine/json_call.h"
#include "engine/steps.h"
#include "pg/catch.h"
#include "pg/clock.h"
#include "pg/json.h"
#include "pg/jsonb_walk.h"
#include "simulator/names.h"
#include "simulator/plan.h"

#define DAYS_IN_WEEK 7
#define LAST_DATE "9000-01-01"

typedef struct PlanReader
{
	PlayPlan *plan;
	Jsonb *json;
	const char *place; /* of the part in hand, or NULL */
	MadeNames made;
} PlanReader;

/* The place is NULL for the plan as a whole. */
void
refuse_at(const char *place, const Refusal *refusal)
{
	Refusal placed = *refusal;

	if (refusal->reason == REASON_no_such_key)
		placed.hint = "Use a key of the rules that are simulated.";
	if (strcmp(refusal->hint, SHAPE_HINT) == 0)
		placed.hint = "The manual's page \"Simulating\" lists all that a plan can have.";
	if (place == NULL)
		raise_refusal(&placed);
	placed.message = psprintf("%s: %s", place, refusal->message);
	raise_refusal(with_text(&placed, "place", place));
}

/* Sets *number to a day's, or to a weekday's with Monday as 0.  Returns the text after it. */
static const char *
read_day(const char *text, bool is_weekday, int *number)
{
	static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
										"friday", "saturday", "sunday"};
	size_t length = 0;

	while (is_weekday ? isalpha((unsigned char) text[length])
					  : isdigit((unsigned char) text[length]))
		length++;
	if (!is_weekday)
	{
		*number = length < 10 ? (int) strtol(text, NULL, 10) : 0;
		return length > 0 && *number > 0 ? text + length : NULL;
	}
	for (*number = 0; *number < DAYS_IN_WEEK; ++*number)
	{
		if (length >= 3 && pg_strncasecmp(text, names[*number], length) == 0)
			return text + length;
	}
	return NULL;
}

/* Mark those of a text such as "1-7, 14, 21-, fri-sun".  Returns false if it is no such text. */
static bool
mark_days(const PlayPlan *plan, const char *text, bool *on_day)
{
	do
	{
		bool is_weekday = !isdigit((unsigned char) *(text += strspn(text, " ")));
		int first;
		int last;

		CHECK_FOR_INTERRUPTS();
		if ((text = read_day(text, is_weekday, &first)) == NULL)
			return false;
		last = first;
		if (*(text += strspn(text, " ")) == '-')
		{
			text += 1 + strspn(text + 1, " ");
			if (!is_weekday && (*text == ',' || *text == '\0'))
				last = PG_INT32_MAX;
			else if ((text = read_day(text, is_weekday, &last)) == NULL)
				return false;
		}
		if (!is_weekday && last < first)
			return false;

		/* The Julian day 0 was a Monday. */
		for (int day = 0; day < plan->days; day++)
			on_day[day] |= is_weekday ? (plan->first_day + day - first) % DAYS_IN_WEEK <=
											(last - first + DAYS_IN_WEEK) % DAYS_IN_WEEK
									  : day + 1 >= first && day + 1 <= last;
		text += strspn(text, " ");
	} while (*text++ == ',');
	return text[-1] == '\0';
}

static Habit
read_habit(const PlayPlan *plan, JsonRecord *record)
{
	const JsonbValue *days = record_member(record, "days");
	Habit habit = {.chance = DECIMAL_ONE};
	List *parts = NIL;

	if (record_member(record, "chance") != NULL)
		habit.chance = check_chance(record_number(record, "chance"), "chance");
	if (days != NULL)
	{
		habit.on_day = palloc0(plan->days * sizeof(bool));
		parts = is_json_array(days) ? json_elements(days, "days", MAX_PLAN_LIST)
									: list_make1(unconstify(JsonbValue *, days));
		check_record(parts != NIL, record, "days", "list at least one day");
	}
	foreach_ptr(const JsonbValue, part, parts)
	{
		const char *text = part->type == jbvString ? copy_json_string(part) : "";

		if (part->type == jbvNumeric)
			text = numeric_normalize(part->val.numeric);
		check_record(mark_days(plan, text, habit.on_day), record, "days",
					 "list days from 1, weekdays or ranges, such as \"1-7, 14, sat-sun\"");
	}
	return habit;
}

static int64
read_count(JsonRecord *record, const char *key)
{
	int64 count = record_optional_int(record, key, 1, MAX_PLAN_REPEATS);

	return Max(count, 1);
}

static const Tally *
read_bounds(const PlayPlan *plan, JsonRecord *record, const char *key)
{
	JsonRecord bounds = record_object(record, key);

	return bounds.object != NULL ? read_requirement(plan->rules, bounds).least : NULL;
}

/* The simulation names the one character, and no call is ever repeated. */
static void
check_alone(JsonRecord *record, const Action *action)
{
	const char *ids[] = {"character_id", "character_ids", "request_id", action->other};

	/* Most actions on parcels can do without the other, but no auction can. */
	if ((action->other != NULL && !action->by_parcel) || strcmp(action->name, "place_bid") == 0 ||
		strcmp(action->name, "settle_auction") == 0)
		refuse(REASON_invalid_argument,
			   "%s{function}() needs two characters" HINT
			   "A simulated player is alone. Grant or spend what the other would give or take.",
			   action->name);
	for (size_t i = 0; i < lengthof(ids) && ids[i] != NULL; i++)
		check_record(record_member(record, ids[i]) == NULL, record, ids[i],
					 "be left out, as a plan is for any one player");
}

/* The action would refuse a null only once a player had reached it. */
static void
check_required(const Call *call, const Signature *signature, const JsonRecord *record)
{
	for (int i = 0; i < signature->nrequired; i++)
	{
		const char *name = signature->arguments[i].name;

		if (!record_knows(record, name) && !arg_given(call, name))
			refuse_null(name);
	}
	check_nulls(call);
}

static ActionFunction
read_function(const PlayPlan *plan, JsonRecord *record)
{
	const char *name = record_text(record, "call");

	if (find_action(name) == NULL && find_row(plan->rules->custom_actions, name) != NULL)
		refuse(REASON_no_such_action,
			   "\"%s{action}\" is one of the game's own actions, and no function" HINT
			   "Call perform_action, with this key as its action.",
			   name);
	return require_action_function(name);
}

static PlanCall *
read_call(PlanReader *reader, const JsonbValue *object)
{
	PlayPlan *plan = reader->plan;
	JsonRecord record = open_record(object, "a call");
	ActionFunction function = read_function(plan, &record);
	PlanCall *one = palloc0(sizeof(PlanCall));

	one->place = reader->place;
	one->action = function.action;
	one->call.rules = plan->rules;
	check_alone(&record, function.action);

	one->habit = read_habit(plan, &record);
	one->requirement.least = read_bounds(plan, &record, "requires");
	one->requirement.below = read_bounds(plan, &record, "requires_below");
	one->times = read_count(&record, "times");
	one->per_day = record_optional_int(&record, "per_day", 1, MAX_PLAN_REPEATS);
	one->pause = record_optional_int(&record, "pause", 0, SECS_PER_DAY) * USECS_PER_SEC;
	one->pick = read_pick(plan->rules, function.signature, &record);
	read_json_call(&one->call, function.signature, &record);

	check_required(&one->call, function.signature, &record);
	one->offer = check_names(&one->call, &reader->made);
	plan->reads_journal |= function.action->reverses || arg_declared(&one->call, "seq");
	return one;
}

static List *
read_calls(PlanReader *reader, List *objects, const char *name)
{
	List *calls = NIL;

	foreach_ptr(const JsonbValue, object, objects)
	{
		reader->place = psprintf("%s[%d]", name, foreach_current_index(object) + 1);
		calls = lappend(calls, read_call(reader, object));
	}
	return calls;
}

/* A later call may grant the item, so this follows the reading of all. */
static void
check_item_ids(PlanReader *reader, const List *calls)
{
	foreach_ptr(const PlanCall, one, calls)
	{
		reader->place = one->place;
		check_granted(&one->call,
					  one->pick && one->pick->source == PICK_ITEM_ID ? one->pick->names : NIL,
					  &reader->made);
	}
}

static int64
read_first_day(const PlayPlan *plan, JsonRecord *record)
{
	const char *date = record_optional_text(record, "starts_on");
	TimestampTz midnight = 0;

	if (date == NULL)
		return game_day(plan->rules->settings, read_clock());
	check_record(strlen(date) == strlen(LAST_DATE) && strcmp(date, LAST_DATE) <= 0 &&
					 parse_iso_time(psprintf("%sT00:00:00Z", date), &midnight),
				 record, "starts_on", "be a date, such as \"2027-03-01\"");
	return POSTGRES_EPOCH_JDATE + midnight / USECS_PER_DAY;
}

/* A time before the day's start is on the next date, and so counts from 24:00. */
static List *
read_sessions(const PlayPlan *plan, JsonRecord *record)
{
	int64 day_starts_at = plan->rules->settings->day_starts_at;
	List *texts = record_array(record, "sessions", MAX_PLAN_LIST);
	List *sessions = NIL;

	if (record_member(record, "sessions") == NULL)
		texts = list_make1(json_root(text_to_jsonb("\"12:00\"")));
	check_record(texts != NIL, record, "sessions", "list at least one time of day");
	foreach_ptr(const JsonbValue, text, texts)
	{
		const char *given = text->type == jbvString ? copy_json_string(text) : "";
		TimestampTz time = 0;

		check_record(parse_iso_time(psprintf("2000-01-01T%s%sZ",
											 given[0] && given[1] == ':' ? "0" : "", given),
									&time) &&
						 time < USECS_PER_DAY,
					 record, "sessions", "list times of day, such as \"08:00\"");
		time += time < day_starts_at ? USECS_PER_DAY : 0;
		sessions = list_append_unique_int(sessions, (int) (time / USECS_PER_SEC));
	}
	list_sort(sessions, list_int_cmp);
	return sessions;
}

/* As a plan's "days", that is more likely meant as its length than as its only day of play. */
static bool
is_lone_number(const JsonbValue *value)
{
	int64 number;

	return json_to_int(value, &number) == NUMBER_EXACT && number > 1;
}

static void
read_parts(void *argument)
{
	PlanReader *reader = argument;
	PlayPlan *plan = reader->plan;
	JsonRecord record = open_record(json_root(reader->json), "plan");
	List *start = record_array(&record, "start", MAX_PLAN_LIST);
	List *play = record_array(&record, "play", MAX_PLAN_LIST);
	List *goals = record_array(&record, "goals", MAX_PLAN_LIST);

	plan->first_day = read_first_day(plan, &record);
	plan->sessions = read_sessions(plan, &record);
	check_record(!is_lone_number(record_member(&record, "days")), &record, "days",
				 "list the days with play, such as \"1-30\", and not how many are simulated");
	plan->habit = read_habit(plan, &record);
	plan->rounds = read_count(&record, "rounds");

	/* These are for game_rules_report. */
	(void) record_member(&record, "name");
	(void) record_member(&record, "limits");
	close_record(&record);

	plan->start = read_calls(reader, start, "start");
	foreach_ptr(PlanCall, one, plan->start)
		one->must_succeed = true;
	plan->play = read_calls(reader, play, "play");
	check_item_ids(reader, plan->start);
	check_item_ids(reader, plan->play);

	watch_items(plan->measures, &reader->made.item_ids);
	foreach_ptr(const JsonbValue, goal, goals)
	{
		reader->place = psprintf("goals[%d]", foreach_current_index(goal) + 1);
		read_goal(plan->measures, plan->rules, &reader->made, open_record(goal, "a goal"));
	}
}

/* The plan has its rules, its days and its measures. */
void
read_plan(PlayPlan *plan, Jsonb *json)
{
	PlanReader reader = {plan, json};
	const Refusal *refusal = catch_refusal(read_parts, &reader);

	if (refusal != NULL)
		refuse_at(reader.place, refusal);
}
