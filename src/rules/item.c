/*
 * item.c
 *		An item that a character holds.
 */
#include "rules/base.h"

#include "rules/item.h"
#include "rules/quotas.h"

const Rarity no_rarity = {.value_multiplier = DECIMAL_ONE};

#define ITEM_MEMBER(...) MEMBER_OF(GameItem, __VA_ARGS__)
#define ITEM_MEMBER_AS(name, ...) MEMBER_AS(name, GameItem, __VA_ARGS__)

const Member item_members[] = {
	ITEM_MEMBER_AS("item_id", id, MEMBER_TEXT, .max = MAX_ID_BYTES),
	ITEM_MEMBER_AS("template", template_key, MEMBER_KEY, .part = ITEM_KIND),
	ITEM_MEMBER(rarity, MEMBER_KEY, .part = ITEM_KIND, .optional = true),
	ITEM_MEMBER_AS("enhancement_level", level, MEMBER_INT32, .part = ITEM_LEVEL,
				   .max = MAX_ENHANCEMENT_LEVEL),
	ITEM_MEMBER_AS("bonus_properties", bonuses, MEMBER_BONUSES, .part = ITEM_BONUSES),
	ITEM_MEMBER(failures, MEMBER_TALLY, .part = ITEM_FAILURES, .min = 1, .max = MAX_IMPORTED_COUNT),
	ITEM_MEMBER_AS("equipped_slot", slot, MEMBER_KEY, .part = ITEM_SLOT, .optional = true),
	ITEM_MEMBER(locked, MEMBER_BOOL, .part = ITEM_LOCKED),
	ITEM_MEMBER(attribute_changes, MEMBER_TALLY, .part = ITEM_ATTRIBUTES, .sparse = true,
				.min = -MAX_ATTRIBUTE_CHANGE, .max = MAX_ATTRIBUTE_CHANGE),
	ITEM_MEMBER(data, MEMBER_TEXT, .part = ITEM_DATA, .sparse = true, .optional = true,
				.json = true),
	ITEM_MEMBER(bound, MEMBER_BOOL, .part = ITEM_BOUND, .sparse = true),
	ITEM_MEMBER(serial, MEMBER_INT64, .part = ITEM_SERIAL, .sparse = true, .optional = true,
				.min = 1, .max = PG_INT64_MAX),
	ITEM_MEMBER(lasts_seconds, MEMBER_INT64, .part = ITEM_DEADLINE, .sparse = true,
				.optional = true, .min = 1, .max = PG_INT32_MAX),
	ITEM_MEMBER(expires_at, MEMBER_TIME, .part = ITEM_DEADLINE, .sparse = true, .optional = true),
	ITEM_MEMBER(arrival, MEMBER_INT64, .min = 1, .max = MAX_IMPORTED_COUNT),
	ITEM_MEMBER(enhance_draws, MEMBER_INT64, .max = MAX_IMPORTED_COUNT),
	ITEM_MEMBER(reforge_draws, MEMBER_INT64, .max = MAX_IMPORTED_COUNT),
	ITEM_MEMBER(seq, MEMBER_SEQ, .min = 1),
	{0},
};

GameItem *
item_copy(const GameItem *item)
{
	GameItem *copy = palloc(sizeof(GameItem));

	*copy = *item;
	item_take_parts(copy, item, ITEM_ALL_PARTS);
	return copy;
}

/* The ITEM_* parts in which two items differ. */
int
item_differences(const GameItem *a, const GameItem *b)
{
	int parts = 0;

	foreach_member(member, item_members)
	{
		if (member->part != 0 && !same_member(member, a, b))
			parts |= member->part;
	}
	return parts;
}

void
item_take_parts(GameItem *item, const GameItem *source, int parts)
{
	foreach_member(member, item_members)
	{
		if (member->part & parts)
			copy_member(member, item, source);
	}
}

/* The moment at which it is gone, by its own deadline or its template's; else the largest one. */
int64
item_deadline(const Ruleset *rules, const GameItem *item)
{
	int64 end = template_end(rules, item->template_key);

	return item->expires_at != 0 ? Min(item->expires_at, end) : end;
}

char *
item_display_name(const ItemTemplate *kind, const GameItem *item)
{
	return item->level > 0 ? psprintf("+%d %s", item->level, kind->name) : pstrdup(kind->name);
}
