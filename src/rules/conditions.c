/*
 * conditions.c
 *		What an action or a modifier can ask of a character, and of an item that is used up.
 */
#include "rules/base.h"

#include "rules/conditions.h"
#include "rules/tracks.h"

#define WORN_PREFIX "worn/"
#define LEVEL_PREFIX "level/"
#define RARITY_PREFIX "rarity/"
#define SLOT_PREFIX "slot/"

/* A name in a Requirement is "level", a stat, a resource, or a key after a prefix that says which.
 */
Meaning
meaning_of(const Ruleset *rules, const char *name, const char **key)
{
	bool is_level = strcmp(name, "level") == 0;
	bool is_stat;
	bool is_resource;

	if ((*key = after_prefix(name, WORN_PREFIX)) != NULL)
		return find_row(rules->item_templates, *key) ? MEANS_WORN : MEANS_NOTHING;
	if ((*key = after_prefix(name, LEVEL_PREFIX)) != NULL)
		return find_row(rules->resources, *key) && track_rows(rules, *key).count > 0
				   ? MEANS_TRACK_LEVEL
				   : MEANS_NOTHING;
	if ((*key = after_prefix(name, STAT_NAME_PREFIX)) != NULL)
		return find_row(rules->stats, *key) ? MEANS_STAT : MEANS_NOTHING;
	if ((*key = after_prefix(name, RESOURCE_NAME_PREFIX)) != NULL)
		return find_row(rules->resources, *key) ? MEANS_RESOURCE : MEANS_NOTHING;

	*key = name;
	is_stat = find_row(rules->stats, name) != NULL;
	is_resource = find_row(rules->resources, name) != NULL;
	if (is_level + is_stat + is_resource > 1)
		return MEANS_SEVERAL;
	if (is_level)
		return MEANS_LEVEL;
	if (is_stat)
		return MEANS_STAT;
	return is_resource ? MEANS_RESOURCE : MEANS_NOTHING;
}

/* Add the resources of which it asks for some. */
void
add_required_resources(const Ruleset *rules, const Requirement *requirement, Tally *resources)
{
	foreach_count(least, requirement->least)
	{
		const char *key;

		if (least->value > 0 && meaning_of(rules, least->key, &key) == MEANS_RESOURCE)
			tally_put(resources, key, 1);
	}
}

static bool
is_kind_of_slot(const Ruleset *rules, const char *key)
{
	foreach_row(slot, rules->slots)
	{
		if (strcmp(slot->accepts, key) == 0)
			return true;
	}
	return false;
}

/* Returns false if the word names nothing.  No key has a slash or a star. */
bool
add_item_choice(const Ruleset *rules, ItemChoice *choice, const char *word)
{
	const char *rarity = after_prefix(word, RARITY_PREFIX);
	const char *slot = after_prefix(word, SLOT_PREFIX);

	if (strcmp(word, "*") == 0)
		return choice->any = true;
	if (rarity != NULL)
	{
		tally_put(&choice->rarities, rarity, 1);
		return find_row(rules->rarities, rarity) != NULL;
	}
	if (slot != NULL)
	{
		tally_put(&choice->slots, slot, 1);
		return is_kind_of_slot(rules, slot);
	}
	tally_put(&choice->templates, word, 1);
	return find_row(rules->item_templates, word) != NULL;
}

/* An item that expires fits only by its template, or a cheap rental could replace any other. */
bool
fits_choice(const ItemChoice *choice, const ItemTemplate *kind, const char *rarity, bool expires)
{
	if (tally_get(&choice->templates, kind->key) != 0)
		return true;
	return !expires &&
		   (choice->any || (rarity != NULL && tally_get(&choice->rarities, rarity) != 0) ||
			(kind->slot != NULL && tally_get(&choice->slots, kind->slot) != 0));
}

/* From when nobody can wear what it requires, or has an item that fits the choice, if any. */
int64
end_of_needed_items(const Ruleset *rules, const Requirement *requirement, const ItemChoice *choice)
{
	int64 time = PG_INT64_MAX;

	if (choice != NULL && !choice->any && choice->rarities.size + choice->slots.size == 0)
	{
		time = PG_INT64_MIN;
		foreach_count(named, &choice->templates)
			time = Max(time, template_end(rules, named->key));
	}
	foreach_count(least, requirement->least)
	{
		const char *key = after_prefix(least->key, WORN_PREFIX);

		if (key != NULL && least->value > 0)
			time = Min(time, template_end(rules, key));
	}
	return time;
}
