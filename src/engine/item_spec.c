/*
 * item_spec.c
 *		A new item, as a call describes it in arguments or in JSON.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/item_edit.h"
#include "engine/item_spec.h"
#include "engine/player_items.h"
#include "rules/attributes.h"
#include "rules/reforge.h"

static Count
read_bonus(const Ruleset *rules, const JsonbValue *element)
{
	JsonRecord record = open_record(element, "a bonus property");
	Count bonus;

	bonus.key = require_row(rules->properties, record_text(&record, "property"), "property")->key;
	bonus.value = record_amount(&record, "value", "a bonus property's value", PG_INT32_MIN);
	close_record(&record);
	if (bonus.value > PG_INT32_MAX)
		refuse(REASON_out_of_range,
			   "the value of property \"%s{property}\" is out of range" HINT
			   "A property's value is at most %d.",
			   bonus.key, PG_INT32_MAX);
	return bonus;
}

/* Given properties need not be ones that the rarity could roll: they may be a gift, or imported. */
static Bonuses
read_bonuses(const Ruleset *rules, const JsonbValue *array)
{
	List *elements = json_elements(array, "bonus_properties", MAX_BONUS_PROPERTIES);
	Bonuses bonuses = {0};

	foreach_ptr(const JsonbValue, element, elements)
	{
		Count bonus = read_bonus(rules, element);

		for (int i = 0; i < bonuses.count; i++)
		{
			if (strcmp(bonuses.properties[i].key, bonus.key) == 0)
				refuse(REASON_named_twice,
					   "property \"%s{property}\" is listed twice" HINT
					   "An item has each property at most once.",
					   bonus.key);
		}
		bonuses.properties[bonuses.count++] = bonus;
	}
	return bonuses;
}

/* As the template alone describes it. */
ItemSpec
plain_item_spec(const ItemTemplate *kind)
{
	return (ItemSpec){kind, kind->rarity, .rolled = true, .bound = kind->binds == BINDS_ON_RECEIPT,
					  .lasts_seconds = kind->lasts_seconds};
}

/* The arguments of grant_item(). */
ItemSpec
arg_item_spec(const Call *call)
{
	const Ruleset *rules = call->rules;
	ItemSpec spec = plain_item_spec(
		require_row(rules->item_templates, arg_text(call, "template"), "item template"));
	const char *rarity = optional_text(call, "rarity");

	if (rarity != NULL)
		spec.rarity = require_row(rules->rarities, rarity, "rarity");
	if (arg_given(call, "enhancement_level"))
		spec.level = arg_level(call, "enhancement_level", 0, spec.kind);
	spec.rolled = !arg_given(call, "bonus_properties");
	if (!spec.rolled)
		spec.bonuses = read_bonuses(rules, json_root(arg_json(call, "bonus_properties")));
	return spec;
}

static Tally
read_attribute_values(const Ruleset *rules, JsonRecord *record)
{
	Tally values = record_attributes(rules, record, "attributes");

	foreach_count(given, &values)
	{
		int64 bounded = clamp_attribute(find_attribute(rules, given->key), given->value);

		if (bounded != given->value)
			check_record(false, record, "attributes",
						 psprintf("have %s of at %s %lld", given->key,
								  bounded > given->value ? "least" : "most", (long long) bounded));
	}
	return values;
}

/* The members are the arguments of grant_item(), and "attributes", "data", "bound" and
 * "lasts_seconds". */
ItemSpec
read_item_spec(const Ruleset *rules, JsonRecord *record)
{
	ItemSpec spec = plain_item_spec(
		require_row(rules->item_templates, record_text(record, "template"), "item template"));
	const char *rarity = record_optional_text(record, "rarity");
	const JsonbValue *bonuses = record_member(record, "bonus_properties");

	if (rarity != NULL)
		spec.rarity = require_row(rules->rarities, rarity, "rarity");
	spec.level =
		(int32) record_optional_int(record, "enhancement_level", 0, spec.kind->rungs.count);
	spec.rolled = bonuses == NULL;
	if (bonuses != NULL)
		spec.bonuses = read_bonuses(rules, bonuses);
	spec.attributes = read_attribute_values(rules, record);
	spec.data = record_item_data(record, "data");
	if (record_member(record, "bound") != NULL)
		spec.bound = record_flag(record, "bound");
	if (record_member(record, "lasts_seconds") != NULL)
		spec.lasts_seconds = (int32) record_int(record, "lasts_seconds", 1, PG_INT32_MAX);
	return spec;
}

void
check_spec_grantable(const Ruleset *rules, const ItemSpec *spec)
{
	check_not_retired(spec->kind->retired, "item template", spec->kind->key);
	check_not_retired(spec->rarity->retired, "rarity", spec->rarity->key);
	foreach_count(given, &spec->attributes)
		check_not_retired(find_attribute(rules, given->key)->retired, "attribute", given->key);
	for (int i = 0; i < spec->bonuses.count; i++)
	{
		const char *key = spec->bonuses.properties[i].key;

		check_not_retired(find_row(rules->properties, key)->retired, "property", key);
	}
}

static GameItem *
finish_item(const Player *player, GameItem *item, const ItemSpec *spec)
{
	check_before_end(player->call, "item template", spec->kind->key, spec->kind->ends_at);
	item->level = spec->level;
	item->data = spec->data;
	item->bound = spec->bound;
	item->lasts_seconds = spec->lasts_seconds;
	foreach_count(given, &spec->attributes)
		set_attribute(player, item, given->key, given->value);
	return item;
}

GameItem *
create_specified_item(Player *player, const char *item_id, const ItemSpec *spec)
{
	const Bonuses *bonuses = spec->rolled ? NULL : &spec->bonuses;
	GameItem *item =
		finish_item(player, create_item(player, item_id, spec->kind, spec->rarity, bonuses), spec);

	item->expires_at = deadline_from_now(player->call, item);
	return item;
}

/* One that nobody holds yet.  It has no id, and its time has not started. */
GameItem *
make_loose_item(const Player *player, const ItemSpec *spec, Dice *dice)
{
	GameItem *item = item_copy(&(GameItem){spec->kind->key, spec->kind->key, spec->rarity->key});

	item->bonuses = spec->rolled ? roll_bonuses(spec->rarity, &spec->kind->pool,
												spec->rarity->bonus_properties, dice)
								 : spec->bonuses;

	/* Until here, messages call it by its template. */
	finish_item(player, item, spec)->id = NULL;
	return item;
}
