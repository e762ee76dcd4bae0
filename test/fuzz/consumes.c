/*
 * consumes.c
 *		The fuzzer of the cell "consumes", and of matching items to it.
 */
#include "entry.h"

#include "lib/stringinfo.h"

#include "rules/consumes.h"

#define ROWS(list, sorted)                                                                         \
	{                                                                                              \
		list, lengthof(list), sorted                                                               \
	}

/* Keys that could also be read as a count, in order */
static ItemTemplate templates[] = {
	{.key = "3"}, {.key = "axe", .slot = "hand"}, {.key = "x", .slot = "head"}};
static ItemTemplate *templates_by_key[] = {templates, templates + 1, templates + 2};
static Rarity rarities[] = {{.key = "common"}, {.key = "rare"}};
static Rarity *rarities_by_key[] = {rarities, rarities + 1};
static Slot slots[] = {{.accepts = "hand"}, {.accepts = "head"}};

static const Ruleset rules = {.item_templates = ROWS(templates, templates_by_key),
							  .rarities = ROWS(rarities, rarities_by_key),
							  .slots = ROWS(slots, NULL)};

/* The parts in full, which is the same text for any two cells that mean the same */
static char *
spell_out(const Offer *action)
{
	static const char *const prefixes[NUM_ITEM_TRAITS] = {"", "rarity/", "slot/", ""};
	StringInfoData text;

	initStringInfo(&text);
	foreach_row(part, action->parts)
	{
		appendStringInfo(&text, "%s%d x", text.len > 0 ? " + " : "", (int) part->count);
		for (int trait = 0; trait < NUM_ITEM_TRAITS; trait++)
		{
			foreach_count(name, &part->least_levels[trait])
				appendStringInfo(&text, " %s%s@%d", prefixes[trait], name->key, (int) name->value);
		}
	}
	return text.data;
}

/* An item of the least level that fits the part; one without a template if none does. */
static Candidate
item_for(const ItemPart *part)
{
	for (int trait = 0; trait < NUM_ITEM_TRAITS; trait++)
	{
		foreach_count(name, &part->least_levels[trait])
		{
			foreach_row(kind, rules.item_templates)
			{
				Candidate item = {kind, trait == BY_RARITY ? name->key : NULL, (int32) name->value};

				if (fits_part(part, &item))
					return item;
			}
		}
	}
	return (Candidate){0};
}

/* The items go in backwards, so that some have to be moved on. */
static const char *
try_items(const Offer *action)
{
	Candidate items[MAX_CONSUMED];
	int left = action->consumed;

	if (left < 1 || left > MAX_CONSUMED)
		return "an action uses up from one item to the limit";
	foreach_row(part, action->parts)
	{
		Candidate item = item_for(part);

		if (item.kind == NULL)
			return "some item fits each part";
		for (int i = 0; i < part->count; i++)
			items[--left] = item;
	}
	if (left != 0 || first_unmatched(action, items) != -1)
		return "the items that the parts ask for match them in any order";

	items[action->consumed - 1].level = -1;
	if (first_unmatched(action, items) != action->consumed - 1)
		return "an item that fits no part is the one that is named";
	return NULL;
}

const char *
try_input(const char *data, int size)
{
	Offer action = {.key = "fuse", .consumes = pnstrdup(data, size)};
	Offer again = {.key = "fuse"};

	if (read_consumes(&rules, &action) != NULL || action.consumes == NULL)
		return NULL;
	again.consumes = spell_out(&action);
	if (read_consumes(&rules, &again) != NULL || strcmp(spell_out(&again), again.consumes) != 0)
		return "a cell means the same when it is spelled out";
	return try_items(&action);
}
