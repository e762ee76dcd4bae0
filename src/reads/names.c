/*
 * names.c
 *		What players call the things that results name by key.
 */
#include "postgres.h"

#include "engine/sql_call.h"

typedef struct DisplayName
{
	const char *key;
	const char *name;
	bool retired;
	const char *description;
	const char *slot;
} DisplayName;

/* The members that the rows of every named sheet have */
#define NAME_OF(row) .key = (row)->key, .name = (row)->name, .retired = (row)->retired

static void
return_name(Call *call, const char *kind, DisplayName shown)
{
	Row row = {0};

	put_text(&row, kind);
	put_text(&row, shown.key);
	put_text(&row, shown.name);
	put_text(&row, shown.description);
	put_bool(&row, shown.retired);
	put_text(&row, shown.slot);
	return_row(call, &row);
}

/* Retired rows are listed too, since players keep what they have of them. */
static void
names(Call *call)
{
	const Ruleset *rules = call->rules;

	foreach_row(row, rules->resources)
		return_name(call, "resource", (DisplayName){NAME_OF(row), .description = row->lore});
	foreach_row(row, rules->rarities)
		return_name(call, "rarity", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->slots)
		return_name(call, "slot", (DisplayName){NAME_OF(row), .slot = row->accepts});
	foreach_row(row, rules->properties)
		return_name(call, "property", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->attributes)
		return_name(call, "attribute", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->signature_effects)
		return_name(call, "signature_effect",
					(DisplayName){NAME_OF(row), .description = row->description});
	foreach_row(row, rules->item_templates)
		return_name(call, "item_template",
					(DisplayName){NAME_OF(row), .description = row->lore, .slot = row->slot});
	foreach_row(row, rules->loot_tables)
		return_name(call, "loot_table", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->stats)
		return_name(call, "stat", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->custom_actions)
		return_name(call, "custom_action", (DisplayName){NAME_OF(row)});
	foreach_row(row, rules->queues)
		return_name(call, "queue", (DisplayName){row->key, row->name ? row->name : row->key});
	foreach_row(row, rules->modifiers)
	{
		if (row->name != NULL)
			return_name(call, "modifier", (DisplayName){NAME_OF(row)});
	}

	return_name(call, "currency", (DisplayName){NAME_OF(rules->settings->currency)});
	if (rules->settings->dignity_stat != NULL)
		return_name(call, "dignity_stat", (DisplayName){NAME_OF(rules->settings->dignity_stat)});
}
SQL_FUNCTION(names);
