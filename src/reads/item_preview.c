/*
 * item_preview.c
 *		What an item would be, before it is bought, crafted or enhanced.
 */
#include "postgres.h"

#include "engine/sql_call.h"
#include "rules/attributes.h"

static void
item_preview(Call *call)
{
	const ItemTemplate *kind =
		require_row(call->rules->item_templates, arg_text(call, "template"), "template");
	GameItem item = {.template_key = kind->key};
	Tally attributes;
	Row row = {0};

	if (arg_given(call, "enhancement_level"))
		item.level = arg_level(call, "enhancement_level", 0, kind);
	attributes = item_attributes(call->rules, kind, &item);

	put_bundle(&row, &attributes);
	put_text(&row, kind->signature_effect ? kind->signature_effect->key : NULL);
	return_row(call, &row);
}
SQL_FUNCTION(item_preview);
