/*
 * luck.c
 *		The keys under which a character's misses and boxes are kept.
 *
 * A loot entry has no name that outlasts a publish: it may be moved, or give
 * something else.  So its key says both where it is and what it gives, and a
 * number whose key no entry has any longer passes to the entry most like it.
 */
#include "rules/base.h"

#include "rules/loot.h"
#include "rules/luck.h"

/* How well an entry suits a stray key, as the sum of these */
#define IS_FREE 1 /* it has no number of its own */
#define SAME_PLACE 2
#define SAME_OUTCOME 4
#define SAME_PRIZE 8 /* the quantity and rarity too */
#define BEST_FIT (IS_FREE + SAME_PLACE + SAME_OUTCOME + SAME_PRIZE)

/* What the keys of a table's entries begin with, but for those with a pity_key. */
const char *
luck_prefix(const LootTable *table)
{
	return psprintf("%s%s/", table->kind == LOOT_BOX ? DRAWN_PREFIX : MISSES_PREFIX, table->key);
}

static const char *
own_key(const LootEntry *entry)
{
	const Rarity *rarity = entry->goods.rarity;
	const char *place = entry->loot_table->kind == LOOT_BOX
							? psprintf("%d*" INT64_FORMAT, entry->position, entry->weight)
							: psprintf("%d", entry->position);

	return psprintf("%s%s/%s/" INT64_FORMAT "%s%s", luck_prefix(entry->loot_table), place,
					loot_outcome(entry), entry->max_quantity, rarity ? "/" : "",
					rarity ? rarity->key : "");
}

/* NULL if the entry's chance never changes. */
const char *
luck_key(const LootEntry *entry)
{
	if (picks_by_weight(entry->loot_table))
		return entry->loot_table->kind == LOOT_BOX ? own_key(entry) : NULL;
	if (entry->pity_key != NULL)
		return psprintf(SHARED_MISSES_PREFIX "%s", entry->pity_key);
	return entry->pity.per_miss > 0 || entry->pity.guaranteed_after > 0 ? own_key(entry) : NULL;
}

static const char *
next_part(const char *key)
{
	const char *slash = strchr(key, '/');

	return slash ? slash + 1 : "";
}

/* A link, as pity_links() in SQL writes it. */
PityLink
read_pity_link(const char *text)
{
	char *words[4] = {pstrdup(text)};

	for (size_t i = 1; i < lengthof(words); i++)
	{
		words[i] = words[i - 1] + strcspn(words[i - 1], " ");
		if (*words[i] != '\0')
			*words[i]++ = '\0';
	}
	return (PityLink){strtoll(words[0], NULL, 10), strcmp(words[1], "copies") == 0, words[2],
					  words[3]};
}

/* The key of the note that misses have been copied from one key to another. */
const char *
copy_note(const char *from, const char *to)
{
	return psprintf("%s" COPY_NOTE_MARK "%s", from, to);
}

static bool
same_part(const char *a, const char *b)
{
	return strncmp(a, b, strcspn(a, "/") + 1) == 0;
}

/* An entry with a number of its own takes another only for the very same prize. */
static int
fit(const char *stray, const char *own, bool is_free)
{
	const char *place = next_part(stray);
	const char *own_place = next_part(own);
	int likeness = same_part(place, own_place) ? SAME_PLACE : 0;

	if (strcmp(next_part(place), next_part(own_place)) == 0)
		return likeness + SAME_OUTCOME + SAME_PRIZE + (is_free ? IS_FREE : 0);
	if (same_part(next_part(place), next_part(own_place)))
		likeness += SAME_OUTCOME;
	return is_free && likeness > 0 ? likeness + IS_FREE : 0;
}

/* For each stray key of the table in order, the entry that takes over its number, or NULL. */
const LootEntry **
find_heirs(const LootTable *table, const int64 *luck, const Tally *strays)
{
	int count = table->entries.count;
	const LootEntry **heirs = palloc0(strays->size * sizeof(LootEntry *));
	int *best = palloc0(strays->size * sizeof(int));
	const char **keys = palloc(count * sizeof(char *));
	bool *is_free = palloc(count * sizeof(bool));

	for (int i = 0; i < count; i++)
	{
		keys[i] = table->entries.rows[i].luck_key ? own_key(&table->entries.rows[i]) : NULL;
		is_free[i] = luck[i] == 0;
	}

	/* The better fits choose first.  A stray's best fit can only get worse meanwhile. */
	for (int wanted = BEST_FIT; wanted > 0; wanted--)
	{
		for (int s = 0; s < strays->size; s++)
		{
			if (heirs[s] != NULL || (wanted < BEST_FIT && best[s] < wanted))
				continue;

			CHECK_FOR_INTERRUPTS();
			best[s] = 0;
			for (int i = 0; i < count && heirs[s] == NULL; i++)
			{
				int its_fit = keys[i] ? fit(strays->counts[s].key, keys[i], is_free[i]) : 0;

				best[s] = Max(best[s], its_fit);
				if (its_fit >= wanted)
				{
					heirs[s] = &table->entries.rows[i];
					is_free[i] = false;
				}
			}
		}
	}
	return heirs;
}
