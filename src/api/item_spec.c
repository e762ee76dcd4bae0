/*
 * item_spec.c
 *		A new item, as an operator describes it in JSON.
 */
#include "postgres.h"

#include "api/item_spec.h"

/* The members are the arguments of grant_item(), with the same defaults. */
ItemSpec
read_item_spec(const Ruleset *rules, JsonRecord *record)
{
	ItemSpec spec = {
		require_row(rules->item_templates, record_text(record, "template"), "item template")};
	const char *rarity = record_optional_text(record, "rarity");
	const JsonbValue *bonuses = record_member(record, "bonus_properties");

	spec.rarity = rarity ? require_row(rules->rarities, rarity, "rarity") : spec.kind->rarity;
	spec.level =
		(int32) record_optional_int(record, "enhancement_level", 0, spec.kind->steps.count);
	spec.rolled = bonuses == NULL;
	if (bonuses != NULL)
		spec.bonuses = json_as_bonuses(rules, bonuses);
	return spec;
}

GameItem *
create_specified_item(Player *player, const char *item_id, const ItemSpec *spec)
{
	GameItem *item = create_item(player, item_id, spec->kind, spec->rarity,
								 spec->rolled ? NULL : &spec->bonuses);

	item->level = spec->level;
	return item;
}
