/*
 * conditions.c
 *		What an action can ask of a character, and of the item that it uses up.
 */
#include "rules/base.h"

#include "rules/conditions.h"

#define RARITY_PREFIX "rarity/"
#define SLOT_PREFIX "slot/"

/* The key is "level", a stat or a resource. */
Meaning
add_requirement(const Ruleset *rules, Requirement *requirement, const char *key, int64 least)
{
	bool is_level = strcmp(key, "level") == 0;
	bool is_stat = find_row(rules->stats, key) != NULL;
	bool is_resource = find_row(rules->resources, key) != NULL;
	int meanings = is_level + is_stat + is_resource;

	if (meanings != 1)
		return meanings == 0 ? MEANS_NOTHING : MEANS_SEVERAL;
	if (is_level)
		requirement->level = least;
	else
		tally_put(is_stat ? &requirement->stats : &requirement->resources, key, least);
	return MEANS_ONE;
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

bool
fits_choice(const ItemChoice *choice, const ItemTemplate *kind, const char *rarity)
{
	return choice->any || tally_get(&choice->templates, kind->key) != 0 ||
		   (rarity != NULL && tally_get(&choice->rarities, rarity) != 0) ||
		   (kind->slot != NULL && tally_get(&choice->slots, kind->slot) != 0);
}
