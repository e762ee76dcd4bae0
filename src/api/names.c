/*
 * names.c
 *		What players call the things that results name by key.
 */
#include "postgres.h"

#include "api/call.h"

static void
return_name(Call *call, const char *kind, const char *key, const char *name,
			const char *description, bool retired)
{
	Row row = {0};

	put_text(&row, kind);
	put_text(&row, key);
	put_text(&row, name);
	put_text(&row, description);
	put_bool(&row, retired);
	return_row(call, &row);
}

/* Retired rows are listed too, since players keep what they have of them. */
static void
names(Call *call)
{
	const Ruleset *rules = call->rules;
	const Resource *currency = rules->settings->currency;
	const Stat *dignity = rules->settings->dignity_stat;

	foreach_row(row, rules->resources)
		return_name(call, "resource", row->key, row->name, row->lore, row->retired);
	foreach_row(row, rules->rarities)
		return_name(call, "rarity", row->key, row->name, NULL, row->retired);
	foreach_row(row, rules->properties)
		return_name(call, "property", row->key, row->name, NULL, row->retired);
	foreach_row(row, rules->signature_effects)
		return_name(call, "signature_effect", row->key, row->name, NULL, row->retired);
	foreach_row(row, rules->item_templates)
		return_name(call, "item_template", row->key, row->name, row->lore, row->retired);
	foreach_row(row, rules->loot_tables)
		return_name(call, "loot_table", row->key, row->name, NULL, row->retired);
	foreach_row(row, rules->stats)
		return_name(call, "stat", row->key, row->name, NULL, row->retired);

	return_name(call, "currency", currency->key, currency->name, currency->lore, currency->retired);
	return_name(call, "dignity_stat", dignity->key, dignity->name, NULL, dignity->retired);
}
SQL_FUNCTION(names);
