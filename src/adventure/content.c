/*
 * content.c
 *		Listing what is in a mode, and how it is tuned.
 */
#include "postgres.h"

#include "engine/sql_call.h"
#include "adventure/progression.h"

static void
mode_tuning_rows(Call *call)
{
	foreach_row(mode, call->rules->modes)
	{
		Row row = {0};

		put_text(&row, mode->key);
		put_text(&row, mode->name);
		put_text(&row, mode->unlocked_by ? mode->unlocked_by->key : NULL);
		put_decimal(&row, mode->gold_income);
		put_decimal(&row, mode->boss_hp);
		put_decimal(&row, mode->rewards);
		put_decimal(&row, mode->quest_failure_first);
		put_decimal(&row, mode->quest_failure_last);
		put_decimal(&row, mode->purchase_costs);
		put_decimal(&row, mode->reset_thresholds);
		put_text(&row, mode->colours);
		put_bool(&row, mode->retired);
		return_row(call, &row);
	}
}
SQL_FUNCTION(mode_tuning_rows);

static void
return_content(Call *call, const char *kind, const Content *content)
{
	Row row = {0};

	put_text(&row, kind);
	put_text(&row, content->offer.key);
	put_text(&row, content->offer.name);
	put_text(&row, content->lore);
	put_text(&row, content->offer.zone ? content->offer.zone->offer.key : NULL);
	put_bool(&row, content->offer.retired);
	if (!content->offer.retired || optional_flag(call, "include_retired"))
		return_row(call, &row);
}

/* Equipment and materials are the templates and resources that name the mode. */
static void
content(Call *call)
{
	const GameMode *mode = require_row(call->rules->modes, arg_text(call, "mode"), "mode");

	for (int sheet = 0; sheet < NUM_CONTENT_SHEETS; sheet++)
	{
		ContentRows rows = mode_content(mode, sheet);

		foreach_row(row, rows)
			return_content(call, row->offer.noun, row);
	}
	foreach_row(kind, call->rules->item_templates)
	{
		if (kind->mode == mode)
			return_content(
				call, "equipment",
				&(Content){{kind->key, kind->name, .retired = kind->retired}, .lore = kind->lore});
	}
	foreach_row(resource, call->rules->resources)
	{
		if (resource->mode == mode)
			return_content(call, "material",
						   &(Content){{resource->key, resource->name, .retired = resource->retired},
									  .lore = resource->lore});
	}
}
SQL_FUNCTION(content);
