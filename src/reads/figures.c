/*
 * figures.c
 *		What one journal entry adds to the daily totals.
 *
 * functions/totals.sql lists the measures, and adds what takes more than the entry to
 * know: the cohorts, and the ladder or the pool of an item.
 */
#include "postgres.h"

#include "funcapi.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/tuplestore.h"

#include "engine/action.h"
#include "engine/loot_notes.h"
#include "pg/compat.h"
#include "pg/json.h"
#include "pg/numbers.h"
#include "reads/figures.h"
#include "rules/weight_notes.h"

#define TEXT_OR_NULL(n) (PG_ARGISNULL(n) ? NULL : text_to_cstring(PG_GETARG_TEXT_PP(n)))

typedef struct Figure
{
	const char *measure;
	const char *key;
	const char *action;
	const char *subject;
	int64 arrival; /* of the entry's item, if the subject depends on its template */
	Jsonb *detail;
	int64 plus;
	int64 minus;
} Figure;

typedef struct Reading
{
	ReturnSetInfo *set;
	const char *wanted; /* NULL for every measure */
	Entry entry;
	const Action *action; /* NULL for a game's own */
	Figure cause;         /* the action and the subject of the entry as a whole */
	const char *table;    /* the first loot table that it rolled */
} Reading;

static bool
wants(const Reading *reading, const char *measure)
{
	return reading->wanted == NULL || strcmp(reading->wanted, measure) == 0;
}

static void
put_texts(Datum *values, bool *nulls, const char *const *texts, int count)
{
	for (int i = 0; i < count; i++)
	{
		nulls[i] = texts[i] == NULL;
		values[i] = nulls[i] ? 0 : CStringGetTextDatum(texts[i]);
	}
}

static void
put_figure(const Reading *reading, Figure figure)
{
	const char *texts[] = {figure.measure, figure.key, figure.action, figure.subject,
						   figure.arrival != 0 ? reading->entry.item_id : NULL};
	Datum values[] = {[lengthof(texts)] = Int64GetDatum(figure.arrival),
					  PointerGetDatum(figure.detail),
					  Int64GetDatum(figure.plus),
					  Int64GetDatum(figure.minus)};
	bool nulls[lengthof(values)] = {[lengthof(texts)] = figure.arrival == 0, figure.detail == NULL};

	CHECK_FOR_INTERRUPTS();
	if (figure.plus == 0 && figure.minus == 0)
		return;
	put_texts(values, nulls, texts, lengthof(texts));
	tuplestore_putvalues(reading->set->setResult, reading->set->setDesc, values, nulls);
}

static void
put_amounts(const Reading *reading, const char *measure, Figure cause, Tally sources, Tally sinks)
{
	cause.measure = measure;
	foreach_count(count, &sources)
	{
		Figure figure = cause;

		figure.key = count->key;
		figure.plus = count->value;
		put_figure(reading, figure);
	}
	foreach_count(count, &sinks)
	{
		cause.key = count->key;
		cause.minus = count->value;
		put_figure(reading, cause);
	}
}

/* What the action itself gave and took.  Each loot table has its own part of the gain. */
static void
put_exchange(const Reading *reading, const char *measure, const Tally *gained, Tally paid)
{
	Figure payee = reading->cause;
	Tally rest = {0};

	foreach_count(count, gained)
	{
		Tally drops = drops_by_table(&reading->entry, count->key, count->value);
		int64 left = count->value;

		foreach_count(drop, &drops)
		{
			int64 part = Min(Max(drop->value, 0), left);

			put_figure(reading, (Figure){measure, count->key, reading->entry.action,
										 psprintf("loot/%s", drop->key), .plus = part});
			left -= part;
		}
		tally_set(&rest, count->key, left);
	}
	if (reading->table != NULL)
		payee.subject = psprintf("loot/%s", reading->table);
	put_amounts(reading, measure, reading->cause, rest, (Tally){0});
	put_amounts(reading, measure, payee, (Tally){0}, paid);
}

static bool
is_trade(const Reading *reading)
{
	return reading->action != NULL && reading->action->trade;
}

/* These actions burn only gifts that have lapsed. */
static const char *
cause_of_burning(const Entry *entry)
{
	if (is_action(entry, "expire") || is_action(entry, "mail_gift") ||
		is_action(entry, "mail_campaign"))
		return "expired";
	return entry->action;
}

/* The sources and sinks of resources in an entry, apart from its own "gained" and "paid". */
void
find_side_flows(const Entry *entry, ResourceFlow *flows)
{
	flows[0] = (ResourceFlow){"income", entry->accrued};
	flows[1] = (ResourceFlow){"debt", .sinks = entry_repaid(entry)};
	flows[2] = (ResourceFlow){"expired", .sinks = entry_expired(entry)};
	flows[3] = (ResourceFlow){entry->action, tally_after_prefix(&entry->notes, MINTED_NOTE)};
	flows[4] = (ResourceFlow){cause_of_burning(entry),
							  .sinks = tally_after_prefix(&entry->notes, BURNT_NOTE)};
}

/* Whether the reports have this name for one of those. */
bool
is_side_flow(const char *action)
{
	ResourceFlow flows[NUM_SIDE_FLOWS];
	bool found = false;

	find_side_flows(&(Entry){.action = "expire"}, flows);
	for (int i = 0; i < NUM_SIDE_FLOWS; i++)
		found |= strcmp(flows[i].action, action) == 0;
	return found;
}

static void
count_resources(const Reading *reading)
{
	const Entry *entry = &reading->entry;
	ResourceFlow flows[NUM_SIDE_FLOWS];

	find_side_flows(entry, flows);
	for (const ResourceFlow *flow = flows; flow < flows + NUM_SIDE_FLOWS; flow++)
		put_amounts(reading, "resource",
					is_action(entry, flow->action) ? reading->cause
												   : (Figure){.action = flow->action},
					flow->sources, flow->sinks);
	if (!is_trade(reading))
		put_exchange(reading, "resource", &entry->gained, entry->paid);
}

/* The items of a gift are in no entry until they are claimed.  They have never changed hands. */
static void
count_items(const Reading *reading)
{
	const Entry *entry = &reading->entry;
	bool claims_gift = is_action(entry, "claim_parcel") && entry->counterparty_seq == 0;
	Tally made = is_trade(reading) ? tally_after_prefix(&entry->notes, UNQUEUED_NOTE) : (Tally){0};
	Tally destroyed = {0};
	Tally expired = tally_after_prefix(&entry->notes, EXPIRED_TEMPLATE_NOTE);

	foreach_ptr(const ItemChange, change, entry->items)
	{
		if (change->before == NULL &&
			(!is_trade(reading) || (claims_gift && change->after->serial == 0)))
			tally_raise(&made, change->after->template_key, 1);
		if (change->after == NULL && !is_trade(reading))
			tally_raise(&destroyed, change->before->template_key, 1);
	}
	foreach_ptr(const ItemChange, change, entry->expired_items)
		tally_raise(&expired, change->before->template_key, 1);

	put_exchange(reading, "item", &made, destroyed);
	put_amounts(reading, "item", (Figure){.action = "expired"}, (Tally){0}, expired);
	put_amounts(reading, "item", (Figure){.action = cause_of_burning(entry)}, (Tally){0},
				tally_after_prefix(&entry->notes, BURNT_TEMPLATE_NOTE));
}

/* The arrival number of the item that an entry's first roll was for, or zero. */
static int64
rolled_arrival(const Entry *entry)
{
	const char *number =
		entry->rolls.count > 0 ? after_prefix(entry->rolls.rolls[0].subject, "item:") : NULL;

	return number != NULL ? strtoll(number, NULL, 10) : 0;
}

static void
put_roll(const Reading *reading, Figure figure, const Roll *roll)
{
	Json json = {0};

	if (!wants(reading, figure.measure))
		return;
	json_open_object(&json, NULL);
	if (roll->kind == ROLL_PICK)
	{
		Tally weights = noted_weights(&reading->entry.notes, figure.subject, roll);

		json_int(&json, "total_weight", roll->range);
		if (weights.size > 0)
			json_tally(&json, "weights", &weights);
	}
	else
		json_numeric(&json, "chance", fraction_to_numeric(roll->favourable, roll->range));
	if (figure.arrival != 0)
		json_int(&json, "level", roll->value);
	json_close_object(&json);

	figure.detail = json_finish(&json);
	figure.plus = roll->kind == ROLL_PICK || roll->draw < roll->favourable;
	figure.minus = !figure.plus;
	put_figure(reading, figure);
}

static void
count_rolls(const Reading *reading)
{
	const Entry *entry = &reading->entry;
	MemoryContext caller = CurrentMemoryContext;

	for (int i = 0; i < entry->rolls.count; i++)
	{
		const Roll *roll = &entry->rolls.rolls[i];
		const char *quest = after_prefix(roll->subject, "quest:");

		(void) json_begin_element();
		if (rolled_table(roll) != NULL && roll->outcome != NULL)
			put_roll(reading, (Figure){"loot_roll", roll->outcome, .subject = rolled_table(roll)},
					 roll);
		else if (quest != NULL && is_action(entry, "finish_quest"))
			put_roll(reading, (Figure){"quest_roll", .subject = quest}, roll);
		else if (reading->cause.arrival != 0 && roll->kind == ROLL_CHANCE)
			put_roll(reading,
					 (Figure){"enhance_roll", roll->purpose, .subject = reading->cause.subject,
							  .arrival = reading->cause.arrival},
					 roll);
		json_end_element(caller);
	}
}

static void
count_reforge(const Reading *reading)
{
	const Entry *entry = &reading->entry;
	Figure reforge = {"reforge_roll", .arrival = rolled_arrival(entry), .plus = 1};
	Tally properties = {0};
	Tally detail;

	for (int i = 0; i < entry->rolls.count; i++)
	{
		const Roll *roll = &entry->rolls.rolls[i];

		if (roll->outcome != NULL && strcmp(roll->purpose, "reforge") == 0)
			tally_put(&properties, roll->outcome, 1);
	}
	detail = tally_of("rolls", properties.size);
	reforge.detail = tally_to_jsonb(&detail);
	put_figure(reading, reforge);
	put_amounts(reading, reforge.measure, reforge, properties, (Tally){0});
}

static void
find_cause(Reading *reading)
{
	const Entry *entry = &reading->entry;
	Tally offers = tally_after_prefix(&entry->notes, OFFER_NOTE);

	reading->cause.action = entry->action;
	if (offers.size > 0)
		reading->cause.subject = psprintf("offer/%s", offers.counts[0].key);
	else if (is_action(entry, "enhance_item") || is_action(entry, "enhance_until"))
	{
		reading->cause.arrival = rolled_arrival(entry);
		reading->cause.subject = reading->cause.arrival != 0 ? "ladder/" : NULL;
	}
	for (int i = 0; reading->table == NULL && i < entry->rolls.count; i++)
		reading->table = rolled_table(&entry->rolls.rolls[i]);
}

/*
 * A damaged entry must not hold up the summary of all others, or its owner's erasure.  Unpacking
 * holds only memory, so its error can be caught.
 */
static bool
unpack_or_warn(const bytea *body, Entry *entry)
{
	MemoryContext caller = CurrentMemoryContext;
	volatile bool whole = true;

	PG_TRY();
	{
		unpack_entry_body(body, entry);
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_DATA_CORRUPTED)
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);
		FlushErrorState();
		whole = false;
	}
	PG_END_TRY();

	if (!whole)
		ereport(WARNING, errmsg("a journal entry cannot be read, and is left out of the totals"),
				errhint("game_rules.audit() names its character."));
	return whole;
}

PG_FUNCTION_INFO_V1(gr_entry_figures);

Datum
gr_entry_figures(PG_FUNCTION_ARGS)
{
	Reading reading = {(ReturnSetInfo *) fcinfo->resultinfo,
					   TEXT_OR_NULL(0),
					   {.action = TEXT_OR_NULL(1),
						.item_id = TEXT_OR_NULL(3),
						.counterparty_seq = PG_ARGISNULL(4) ? 0 : PG_GETARG_INT64(4)}};
	Entry *entry = &reading.entry;

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	if (entry->action == NULL || PG_ARGISNULL(2) || !unpack_or_warn(PG_GETARG_BYTEA_PP(2), entry))
		return (Datum) 0;
	reading.action = find_action(entry->action);
	find_cause(&reading);

	if (wants(&reading, "active") && (reading.action == NULL || is_play(reading.action)) &&
		!is_action(entry, "mail_gift") && !is_action(entry, "keep_mail"))
		put_figure(&reading, (Figure){"active", .plus = 1});
	if (wants(&reading, "resource"))
		count_resources(&reading);
	if (wants(&reading, "item"))
		count_items(&reading);
	if (wants(&reading, "moved"))
		put_amounts(&reading, "moved", (Figure){0}, tally_after_prefix(&entry->notes, KEPT_NOTE),
					(Tally){0});
	if (wants(&reading, "reforge_roll") && is_action(entry, "reforge_item"))
		count_reforge(&reading);
	count_rolls(&reading);
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(gr_departed_items);

Datum
gr_departed_items(PG_FUNCTION_ARGS)
{
	ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;
	Entry entry = {.item_id = TEXT_OR_NULL(1)};
	List *changes;

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	changes = !PG_ARGISNULL(0) && unpack_or_warn(PG_GETARG_BYTEA_PP(0), &entry)
				  ? entry_item_changes(&entry)
				  : NIL;
	foreach_ptr(const ItemChange, change, changes)
	{
		Datum values[3];
		bool nulls[lengthof(values)];

		if (change->after != NULL)
			continue;
		put_texts(
			values, nulls,
			(const char *[]){change->item_id, change->before->template_key, change->before->rarity},
			lengthof(values));
		tuplestore_putvalues(set->setResult, set->setDesc, values, nulls);
	}
	return (Datum) 0;
}
