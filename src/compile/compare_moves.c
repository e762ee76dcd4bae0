/*
 * compare_moves.c
 *		Whether new rules let a player do better at a step than published ones do.
 *
 * Two economies have no pointer or number in common, so goods and moves are matched
 * by hashes of their keys.
 */
#include "postgres.h"

#include <math.h>

#include "common/hashfn.h"
#include "miscadmin.h"

#include "compile/compare_moves.h"
#include "pg/compat.h"

/* Amounts that differ by less than this share are equal, since the means of loot are rounded. */
#define TOLERANCE 1e-8

typedef struct Namesakes
{
	uint64 name;
	List *moves;
} Namesakes;

/* How much of a good one use of a move gives */
typedef struct Rate
{
	uint64 good;
	double amount;
} Rate;

static uint64
hash_text(const char *text, uint64 seed)
{
	return text ? hash_bytes_extended((const unsigned char *) text, (int) strlen(text), seed)
				: seed;
}

static uint64
good_name(const Good *good)
{
	const GoodKey *key = &good->key;
	int kind = key->table ? 1 : key->payment ? 2 : key->name ? 3 : key->goods.resource ? 4 : 5;

	return hash_text(key->goods.rarity ? key->goods.rarity->key : NULL,
					 hash_text(good_key(good), kind));
}

/* A move without a row is known by its first flow, which it takes. */
static uint64
move_name(const Economy *economy, const Move *move)
{
	uint64 name = move->consumed ? good_name(move->consumed) : 0;

	if (move->row != NULL)
		return hash_text(move->verb, hash_text(row_key(move->row), name + move->sheet));
	return good_name(list_nth(economy->goods, move->conversion.flows[0].good));
}

static Rate *
put_rates(Rate *rates, const Economy *economy, const Move *move, int sign)
{
	const Flow *flows = move->conversion.flows;
	double uses = (double) (move->row ? move->quantity : -flows[0].amount);

	for (int i = 0; i < move->conversion.nflows; i++)
		*rates++ = (Rate){good_name(list_nth(economy->goods, flows[i].good)),
						  sign * (double) flows[i].amount / uses};
	return rates;
}

static int
by_good(const void *a, const void *b)
{
	uint64 first = ((const Rate *) a)->good;
	uint64 second = ((const Rate *) b)->good;

	return (first > second) - (first < second);
}

static Generosity
compare_rates(const Economy *economy, const Move *move, const Economy *published, const Move *old)
{
	Rate *rates = palloc((move->conversion.nflows + old->conversion.nflows) * sizeof(Rate));
	const Rate *end = put_rates(put_rates(rates, economy, move, 1), published, old, -1);
	bool more = false;
	bool less = false;

	qsort(rates, end - rates, sizeof(Rate), by_good);
	for (const Rate *rate = rates; rate < end; rate++)
	{
		double change = rate->amount;

		if (rate + 1 < end && rate[1].good == rate->good)
			change += (++rate)->amount;
		more |= change > TOLERANCE * fabs(rate->amount);
		less |= change < -TOLERANCE * fabs(rate->amount);
	}
	pfree(rates);
	return !more ? NO_BETTER : less ? MIXED : BETTER;
}

/* Set the generosity of each move. */
void
compare_moves(Economy *economy, const Economy *published)
{
	HTAB *by_name = new_hash("game_rules moves", sizeof(uint64), sizeof(Namesakes));

	foreach_ptr(Move, old, published->moves)
	{
		bool known;
		Namesakes *same =
			hash_search(by_name, &(uint64){move_name(published, old)}, HASH_ENTER, &known);

		same->moves = lappend(known ? same->moves : NIL, old);
	}
	foreach_ptr(Move, move, economy->moves)
	{
		const Namesakes *same =
			hash_search(by_name, &(uint64){move_name(economy, move)}, HASH_FIND, NULL);
		const List *candidates = same ? same->moves : NIL;

		/* A roll or an item's sale is a move only once it is within reach, so it may not be new. */
		CHECK_FOR_INTERRUPTS();
		move->generosity =
			same == NULL && (move->row == NULL || move->sheet == SHEET_item_templates) ? MIXED
																					   : BETTER;
		foreach_ptr(const Move, old, candidates)
		{
			Generosity found = compare_rates(economy, move, published, old);

			move->generosity = Min(move->generosity, found);
		}
	}
}

/* The search prefers earlier moves, so it then meets a new loop before an old one like it. */
void
put_changed_first(Economy *economy)
{
	List *parts[BETTER + 1] = {0};

	foreach_ptr(Move, move, economy->moves)
		parts[move->generosity] = lappend(parts[move->generosity], move);
	economy->moves = list_concat(list_concat(parts[BETTER], parts[MIXED]), parts[NO_BETTER]);
}

static int
group_of(int *parents, int member)
{
	while (parents[member] != member)
	{
		parents[member] = parents[parents[member]];
		member = parents[member];
	}
	return member;
}

/*
 * Keep only the moves that goods other than the currency link to a changed one.  A loop falls
 * into such groups, and one of them gains by itself, so no new loop is lost.
 */
void
keep_linked_to_changes(Economy *economy)
{
	int ngoods = list_length(economy->goods);
	int count = ngoods + list_length(economy->moves);
	int *parents = palloc(count * sizeof(int)); /* of the goods, and then of the moves */
	bool *changed = palloc0(count * sizeof(bool));
	List *kept = NIL;

	for (int i = 0; i < count; i++)
		parents[i] = i;
	foreach_ptr(const Move, move, economy->moves)
	{
		int own = ngoods + foreach_current_index(move);

		changed[own] = move->generosity != NO_BETTER;
		for (int i = 0; i < move->conversion.nflows; i++)
		{
			int group = group_of(parents, move->conversion.flows[i].good);

			if (group != CURRENCY_GOOD)
			{
				parents[group] = own;
				changed[own] |= changed[group];
			}
		}
	}
	foreach_ptr(Move, move, economy->moves)
	{
		if (changed[group_of(parents, ngoods + foreach_current_index(move))])
			kept = lappend(kept, move);
	}
	economy->moves = kept;
}
