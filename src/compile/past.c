/*
 * past.c
 *		What the versions before the live one said about time, and those still to come.
 *
 * What time brings is worked out only when it is asked for, by which time other
 * rules may be live.  So each version has a small summary in its column "timing",
 * and a backend keeps the summaries that differ from the one before.  A whole
 * version is compiled only for a rate of income, or to look ahead.
 */
#include "postgres.h"

#include "executor/spi.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "compile/check_cells.h"
#include "compile/on_demand.h"
#include "compile/past.h"
#include "compile/read_rows.h"
#include "compile/stored.h"
#include "pg/jsonb_walk.h"
#include "pg/numbers.h"
#include "rules/modifiers.h"

/* So many other versions stay compiled, and no more than that are looked ahead to. */
#define KEPT_VERSIONS 8

typedef struct KeptRules
{
	const char *checksum; /* a version number can be rolled back and reused */
	const Ruleset *rules;
	MemoryContext context;
	bool borrowed;
} KeptRules;

/* Few walks reach far back, so these are compiled only when one does. */
typedef struct PastModifiers
{
	Jsonb *rows; /* NULL once they are */
	Modifiers compiled;
} PastModifiers;

/* Zero unless the member is a number. */
static int64
number_in(JsonbContainer *object, const char *name)
{
	JsonbValue value;
	int64 number = 0;

	if (find_json_member(object, name, &value) && value.type == jbvNumeric)
		(void) numeric_to_scaled(value.val.numeric, 0, &number);
	return number;
}

static const char *
text_in(JsonbContainer *object, const char *name, MemoryContext context)
{
	JsonbValue value;

	return find_json_member(object, name, &value) && value.type == jbvString
			   ? MemoryContextStrdup(context, copy_json_string(&value))
			   : "";
}

static const Resource *
read_refills(Jsonb *timing, MemoryContext context)
{
	const Resource *first = NULL;
	JsonbValue rows;

	if (!find_json_member(&timing->root, "refills", &rows) || !is_json_array(&rows))
		return NULL;
	for (uint32 i = 0; i < JsonContainerSize(rows.val.binary.data); i++)
	{
		JsonbContainer *row =
			getIthJsonbValueFromContainer(rows.val.binary.data, i)->val.binary.data;
		Resource *resource = MemoryContextAlloc(context, sizeof(Resource));

		*resource =
			(Resource){text_in(row, "key", context), .refill_amount = number_in(row, "amount"),
					   .refill_seconds = (int32) number_in(row, "seconds"),
					   .refill_up_to = number_in(row, "up_to"), .next_refilling = first};
		first = resource;
	}
	return first;
}

static Tally
read_slots(Jsonb *timing, MemoryContext context)
{
	Tally slots = {0};
	JsonbValue object;
	JsonbValue value;
	JsonbIterator *iterator;

	if (!find_json_member(&timing->root, "slots", &object) || !is_json_object(&object))
		return slots;
	iterator = JsonbIteratorInit(object.val.binary.data);
	for (const char *queue; (queue = next_json_member(&iterator, &value)) != NULL;)
	{
		int64 number = number_in(object.val.binary.data, queue);
		MemoryContext caller = MemoryContextSwitchTo(context);

		tally_put(&slots, pstrdup(queue), number);
		MemoryContextSwitchTo(caller);
	}
	return slots;
}

static PastModifiers *
keep_modifiers(Jsonb *timing, MemoryContext context)
{
	MemoryContext caller;
	PastModifiers *kept;
	JsonbValue rows;

	if (!find_json_member(&timing->root, "modifiers", &rows) || !is_json_array(&rows) ||
		JsonContainerSize(rows.val.binary.data) == 0)
		return NULL;
	caller = MemoryContextSwitchTo(context);
	kept = palloc(sizeof(PastModifiers));
	*kept = (PastModifiers){JsonbValueToJsonb(&rows)};
	MemoryContextSwitchTo(caller);
	return kept;
}

/* Those of an era that is over which changed what time brought, with the last to end first. */
Modifiers
era_modifiers(const Era *era)
{
	PastModifiers *kept = era->modifiers;
	Compiler compiler = {.current = SHEET_modifiers};
	ROWS_OF(Modifier) sheet = {0};
	Modifiers compiled = {0};
	MemoryContext caller;

	if (kept == NULL || kept->rows == NULL)
		return kept ? kept->compiled : compiled;

	caller = MemoryContextSwitchTo(GetMemoryChunkContext(kept));
	read_rows(&compiler, &modifiers_sheet, &kept->rows->root, (Rows *) &sheet);
	foreach_row(modifier, sheet)
	{
		modifier->cohorts = words_in(modifier->cohort_list);
		append_modifier(&compiled, modifier);
	}
	sort_latest_first(compiled);
	MemoryContextSwitchTo(caller);

	pfree(kept->rows);
	*kept = (PastModifiers){NULL, compiled};
	return compiled;
}

/* Do two summaries have the same member?  The earlier may be NULL. */
static bool
agree_on(const char *name, Jsonb *earlier, Jsonb *later)
{
	JsonbValue a;
	JsonbValue b;

	return earlier != NULL && find_json_member(&earlier->root, name, &a) &&
		   find_json_member(&later->root, name, &b) &&
		   compareJsonbContainers(&JsonbValueToJsonb(&a)->root, &JsonbValueToJsonb(&b)->root) == 0;
}

/* Turn the era that has ended into the next, which shares what has not changed. */
static void
begin_era(Era *era, int32 version, Jsonb *before, Jsonb *timing, MemoryContext context)
{
	if (!agree_on("rates", before, timing))
		era->rates_since = version;
	if (!agree_on("refills", before, timing))
		era->first_refilling = read_refills(timing, context);
	if (!agree_on("milestones", before, timing))
		era->milestones_since = version;
	if (!agree_on("loot", before, timing))
		era->loot_since = version;
	if (!agree_on("slots", before, timing))
		era->queue_slots = read_slots(timing, context);
	if (!agree_on("modifiers", before, timing))
		era->modifiers = keep_modifiers(timing, context);
	era->currency = text_in(&timing->root, "currency", context);
	era->income_cap_seconds = (int32) number_in(&timing->root, "income_cap_seconds");
	era->time_zone = text_in(&timing->root, "time_zone", context);
	era->day_starts_at = text_in(&timing->root, "day_starts_at", context);
}

static void
keep_era(OtherVersions *others, const Era *era, MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);
	Era *kept = memcpy(palloc(sizeof(Era)), era, sizeof(Era));

	kept->checksum = pstrdup(era->checksum);
	others->eras = lappend(others->eras, kept);
	for (const Resource *energy = era->first_refilling; energy; energy = energy->next_refilling)
		tally_put(&others->past_energy, energy->key, 1);
	MemoryContextSwitchTo(caller);
}

static void
keep_scheduled(OtherVersions *others, TimestampTz time, const char *checksum, MemoryContext context)
{
	MemoryContext caller = MemoryContextSwitchTo(context);
	ScheduledVersion *kept = palloc(sizeof(ScheduledVersion));

	*kept = (ScheduledVersion){time, pstrdup(checksum)};
	others->scheduled = lappend(others->scheduled, kept);
	MemoryContextSwitchTo(caller);
}

/* After a publish under a wrong clock, versions are not in order of time.  The later one wins. */
static void
end_eras_by(List *eras, TimestampTz time)
{
	for (int i = list_length(eras) - 1; i >= 0 && ((Era *) list_nth(eras, i))->until > time; i--)
		((Era *) list_nth(eras, i))->until = time;
}

/* The result is built in "context".  The caller is connected to SPI, as the tables' owner. */
OtherVersions
read_other_versions(Snapshot snapshot, int32 live, MemoryContext context)
{
	static const char *const sql =
		"SELECT version, effective_at, checksum, timing FROM game_rules_data.rule_versions"
		" WHERE cancelled_at IS NULL ORDER BY version";
	uint64 count = select_stored(sql, snapshot, 0, 0);
	OtherVersions others = {0};
	Jsonb *before = NULL;
	Era era = {0};

	for (uint64 row = 0; row < count && list_length(others.scheduled) < KEPT_VERSIONS; row++)
	{
		int32 version = DatumGetInt32(stored_cell(row, 1));
		TimestampTz effective_at = DatumGetTimestampTz(stored_cell(row, 2));
		const char *checksum = TextDatumGetCString(stored_cell(row, 3));
		Jsonb *timing = DatumGetJsonbP(stored_cell(row, 4));

		CHECK_FOR_INTERRUPTS();
		if (version > live)
		{
			keep_scheduled(&others, effective_at, checksum, context);
			continue;
		}

		end_eras_by(others.eras, effective_at);
		if (before == NULL ||
			!datumIsEqual(JsonbPGetDatum(before), JsonbPGetDatum(timing), false, -1))
		{
			era.until = effective_at;
			if (before != NULL)
			{
				keep_era(&others, &era, context);
				others.timed_have_requirements |= number_in(&before->root, "requirements") > 0;
			}
			begin_era(&era, version, before, timing, context);
			others.has_had_milestones |= *text_in(&timing->root, "milestones", context) != '\0';
		}
		era.version = version;
		era.checksum = checksum;
		before = timing;
	}
	others.rates_since = era.rates_since;
	others.loot_since = era.loot_since;
	others.milestones_since = era.milestones_since;
	return others;
}

/* It is built under the caller's context, so that an error discards it. */
static KeptRules
compile_version(const char *checksum)
{
	KeptRules other = {.context = AllocSetContextCreate(
						   CurrentMemoryContext, "game_rules other rules", 0, 8 * 1024, 64 * 1024)};
	MemoryContext previous = MemoryContextSwitchTo(other.context);

	other.checksum = pstrdup(checksum);
	other.rules = compile_stored(checksum);
	MemoryContextSwitchTo(previous);
	return other;
}

static KeptRules *
keep_rules(const char *checksum)
{
	static KeptRules kept[KEPT_VERSIONS];
	static int next;
	KeptRules *place = &kept[next];
	KeptRules other;

	for (int i = 0; i < KEPT_VERSIONS; i++)
	{
		if (kept[i].checksum != NULL && strcmp(kept[i].checksum, checksum) == 0)
			return &kept[i];
	}

	other = compile_version(checksum);
	MemoryContextSetParent(other.context, CacheMemoryContext);
	if (place->borrowed)
		MemoryContextSetParent(place->context, CurrentMemoryContext);
	else if (place->context != NULL)
		MemoryContextDelete(place->context);
	*place = other;
	next = (next + 1) % KEPT_VERSIONS;
	return place;
}

/* All the rules of a version that is not live.  They last only until the next call of this. */
const Ruleset *
other_rules(const char *checksum)
{
	return keep_rules(checksum)->rules;
}

/* The same, to last for as long as an action runs. */
const Ruleset *
borrow_rules(const char *checksum)
{
	KeptRules *kept = keep_rules(checksum);

	kept->borrowed = true;
	return kept->rules;
}
