/*
 * consumes.c
 *		The items that an action uses up: reading the cell, and matching items to it.
 *
 * A cell has parts with + between them.  A part is an optional count, and a list of
 * what fits, each with an optional least level: 3 x rarity/common + sword@7, axe@5.
 * No key has a slash, a star, a plus or an at sign.
 */
#include "rules/base.h"

#include "rules/conditions.h"
#include "rules/consumes.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define EXAMPLE "3 x rarity/common + 1 x iron_sword@7"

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

/* Returns false if the name stands for nothing. */
static bool
add_name(const Ruleset *rules, ItemPart *part, const char *name, int64 level)
{
	const char *rarity = after_prefix(name, "rarity/");
	const char *slot = after_prefix(name, "slot/");
	ItemTrait trait = rarity              ? BY_RARITY
					  : slot              ? BY_SLOT
					  : strcmp(name, "*") ? BY_TEMPLATE
										  : BY_ANY;
	const char *key = rarity ? rarity : slot ? slot : name;
	Tally *levels = &part->least_levels[trait];

	tally_put(levels, key, Min(level, tally_get_or(levels, key, level)));
	if (trait == BY_TEMPLATE)
		return find_row(rules->item_templates, key) != NULL;
	if (trait == BY_RARITY)
		return find_row(rules->rarities, key) != NULL;
	return trait == BY_ANY || is_kind_of_slot(rules, key);
}

static const char *
read_word(const Ruleset *rules, ItemPart *part, const char *word)
{
	const char *sign = strchr(word, '@');
	const char *name = sign ? pnstrdup(word, sign - word) : word;
	int64 level = sign ? strtoll(sign + 1, NULL, 10) : 0;

	if (sign != NULL && (sign[1] == '\0' || sign[1 + strspn(sign + 1, DIGITS)] != '\0' ||
						 level > MAX_ENHANCEMENT_LEVEL))
		return psprintf("\"%s\" needs a level from 0 to %d after its @", word,
						MAX_ENHANCEMENT_LEVEL);
	if (!add_name(rules, part, name, level))
		return psprintf("\"%s\" is not a template, rarity/KEY, slot/KEY or *. Put + between parts, "
						"commas between choices and @ before a level, as in " EXAMPLE,
						*name ? name : word);
	return NULL;
}

/*
 * Move past the "3 x" of a part.  Spaces can also stand between names, and a key can be a
 * number.  So a cell that is a list of templates as it stands is read as one.
 */
static const char *
read_count(const Ruleset *rules, const char *cell, char **text, int64 *count)
{
	char *number = *text + strspn(*text, SPACES);
	size_t digits = strspn(number, DIGITS);
	char *sign = number + digits + strspn(number + digits, SPACES);
	bool is_list = strpbrk(cell, "+@") == NULL;

	*count = 1;
	if (digits == 0 || sign == number + digits || *sign == '\0' || strchr(",;", *sign) != NULL)
		return NULL;
	is_list = is_list && find_row(rules->item_templates, pnstrdup(number, digits)) != NULL;
	if (pg_ascii_tolower(*sign) != 'x' || strspn(sign + 1, SPACES) == 0)
		return is_list ? NULL : "a count needs an x after it, as in " EXAMPLE;
	if (is_list && find_row(rules->item_templates, pnstrdup(sign, 1)) != NULL)
		return NULL;

	*count = strtoll(number, NULL, 10);
	*text = sign + 1;
	return *count == 0 ? "a count must be 1 or more" : NULL;
}

static const char *
read_names(const Ruleset *rules, ItemPart *part, const char *text)
{
	const char *problem = "has a part that names no item; write it as in " EXAMPLE;

	while (*(text += strspn(text, BETWEEN_WORDS)) != '\0')
	{
		size_t length = strcspn(text, BETWEEN_WORDS);

		CHECK_FOR_INTERRUPTS();
		if ((problem = read_word(rules, part, pnstrdup(text, length))) != NULL)
			break;
		text += length;
	}
	return problem;
}

/* Fill in an action's parts from its cell.  Returns what is wrong with that, or NULL. */
const char *
read_consumes(const Ruleset *rules, Offer *action)
{
	const char *rest = action->consumes;

	if (rest == NULL || rest[strspn(rest, BETWEEN_WORDS)] == '\0')
	{
		action->consumes = NULL;
		return NULL;
	}

	action->parts.rows = palloc(sizeof(ItemPart));
	do
	{
		size_t length = strcspn(rest, "+");
		char *text = pnstrdup(rest, length);
		ItemPart part = {psprintf("%s/%d", action->key, action->parts.count + 1)};
		const char *problem = read_count(rules, action->consumes, &text, &part.count);

		if (problem != NULL || (problem = read_names(rules, &part, text)) != NULL)
			return problem;
		if (part.count > MAX_CONSUMED - action->consumed)
			return psprintf("has more than %d items", MAX_CONSUMED);

		action->consumed += (int) part.count;
		action->parts.rows =
			repalloc(action->parts.rows, (action->parts.count + 1) * sizeof(ItemPart));
		action->parts.rows[action->parts.count++] = part;
		rest += length;
	} while (*rest++ != '\0');
	return NULL;
}

/* From when nobody has an item for one of its parts. */
int64
end_of_consumed_items(const Ruleset *rules, const Offer *offer)
{
	int64 time = PG_INT64_MAX;

	foreach_row(part, offer->parts)
	{
		const Tally *named = part->least_levels;
		int64 last = PG_INT64_MIN;

		if (named[BY_RARITY].size + named[BY_SLOT].size + named[BY_ANY].size > 0)
			continue;
		foreach_count(kind, &named[BY_TEMPLATE])
			last = Max(last, template_end(rules, kind->key));
		time = Min(time, last);
	}
	return time;
}

/* An item that expires fits only by its template, or a cheap rental could replace any other. */
bool
fits_part(const ItemPart *part, const Candidate *item)
{
	const char *keys[NUM_ITEM_TRAITS] = {item->kind->key, item->rarity, item->kind->slot, "*"};

	for (ItemTrait trait = 0; trait < NUM_ITEM_TRAITS; trait++)
	{
		if (keys[trait] != NULL && (trait == BY_TEMPLATE || !item->expires) &&
			item->level >= tally_get_or(&part->least_levels[trait], keys[trait], PG_INT64_MAX))
			return true;
	}
	return false;
}

/* A part has as many places as its count. */
typedef struct Place
{
	const ItemPart *part;
	const Candidate *holder; /* or NULL */
	int tried_in;            /* the last round */
} Place;

/* Find the item a place, by moving others on to places that they also fit. */
static bool
find_place(Place *places, int count, const Candidate *item, int round)
{
	for (Place *place = places; place < places + count; place++)
	{
		if (place->tried_in == round || !fits_part(place->part, item))
			continue;
		place->tried_in = round;
		if (place->holder == NULL || find_place(places, count, place->holder, round))
		{
			place->holder = item;
			return true;
		}
	}
	return false;
}

/*
 * There are as many items as the action uses up.  Returns -1 if they meet its parts in some
 * arrangement, and else the first for which none of those before it can make room.
 */
int
first_unmatched(const Offer *action, const Candidate *items)
{
	Place *places = palloc(action->consumed * sizeof(Place));
	int count = 0;

	foreach_row(part, action->parts)
	{
		for (int i = 0; i < part->count; i++)
			places[count++] = (Place){part};
	}
	for (int i = 0; i < count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (!find_place(places, count, &items[i], i + 1))
			return i;
	}
	return -1;
}
