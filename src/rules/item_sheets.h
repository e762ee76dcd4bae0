/*
 * item_sheets.h
 *		The rules of items: what they are, and what they roll.
 */
#ifndef GR_ITEM_SHEETS_H
#define GR_ITEM_SHEETS_H

#include "rules/ladder_sheets.h"

typedef struct Attribute
{
	const char *key;
	const char *name;
	int64 min_value;
	int64 max_value;
	bool adds_up;
	bool scales;
	bool retired;
} Attribute;

typedef struct Property
{
	const char *key;
	const char *name;
	int64 weight;
	bool retired;
} Property;

typedef struct PropertyRange
{
	const char *key;
	const struct Rarity *rarity;
	const Property *property;
	int32 min_value;
	int32 max_value;
} PropertyRange;

typedef struct PoolEntry
{
	const char *key;
	const char *pool;
	const Property *property;
	int64 weight;
} PoolEntry;

/* A zeroed one stands for all properties, each with its own weight. */
typedef struct PropertyPool
{
	const char *key;
	const PoolEntry *rows;
	int count;
} PropertyPool;

typedef struct Rarity
{
	const char *key;
	int32 position;
	const char *name;
	int32 bonus_properties;
	const Tally *reforge_cost; /* NULL if it cannot be reforged */
	Decimal value_multiplier;
	bool retired;
	ROWS_OF(PropertyRange) ranges;
} Rarity;

typedef struct Slot
{
	const char *key;
	int32 position;
	const char *name;
	const char *accepts;
	bool retired;
} Slot;

typedef struct SignatureEffect
{
	const char *key;
	const char *name;
	const char *description;
	int64 power;
	bool retired;
} SignatureEffect;

typedef enum Binding
{
	BINDS_NEVER,
	BINDS_ON_RECEIPT,
	BINDS_ON_EQUIP
} Binding;

typedef struct ItemTemplate
{
	const char *key;
	const char *name;
	const char *slot;     /* NULL if it is not worn */
	const Rarity *rarity; /* once linked, &no_rarity if it has none */
	int64 damage;
	int64 armor;
	int64 evasion;
	const Tally *attributes; /* once linked, with those three among them; NULL if it has none */
	const SignatureEffect *signature_effect;
	const char *ladder;
	int64 value;
	const GameMode *mode;
	const struct Content *equipment_set;
	const char *lore;
	const Slot *blocks_slot;
	int32 min_level;
	Binding binds;
	int32 lasts_seconds; /* 0 for good */
	int64 ends_at;
	bool retired;
	PropertyPool pool;
	Ladder rungs;
} ItemTemplate;

static inline bool
has_deadline(const ItemTemplate *kind)
{
	return kind->lasts_seconds > 0 || kind->ends_at != PG_INT64_MAX;
}

/* A resource, an item, or in a loot table neither. */
typedef struct Goods
{
	const Resource *resource;
	const ItemTemplate *item_template;
	const Rarity *rarity; /* NULL for the template's own */
} Goods;

#define ITEM_SHEETS(X)                                                                             \
	X(rarities, ROWS_OF(Rarity))                                                                   \
	X(slots, ROWS_OF(Slot))                                                                        \
	X(properties, ROWS_OF(Property))                                                               \
	X(property_ranges, ROWS_OF(PropertyRange))                                                     \
	X(property_pools, ROWS_OF(PoolEntry))                                                          \
	X(attributes, ROWS_OF(Attribute))                                                              \
	X(signature_effects, ROWS_OF(SignatureEffect))                                                 \
	X(item_templates, ROWS_OF(ItemTemplate))

#endif
