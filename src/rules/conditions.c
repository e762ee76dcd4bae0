/*
 * conditions.c
 *		What an action or a modifier can ask of a character.
 */
#include "rules/base.h"

#include "rules/conditions.h"
#include "rules/tracks.h"

#define WORN_PREFIX "worn/"
#define LEVEL_PREFIX "level/"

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

/* From when nobody can wear what it requires. */
int64
end_of_required_items(const Ruleset *rules, const Requirement *requirement)
{
	int64 time = PG_INT64_MAX;

	foreach_count(least, requirement->least)
	{
		const char *key = after_prefix(least->key, WORN_PREFIX);

		if (key != NULL && least->value > 0)
			time = Min(time, template_end(rules, key));
	}
	return time;
}
