/*
 * player_debts.c
 *		What a player owes, and how later gains pay it.
 *
 * A debt is a number in the records, which the journal accounts for, no reset clears,
 * and every call has at hand.  Call player_funds() before a debt is raised or ended,
 * since what time has brought would have paid the debt as that stood.
 */
#include "postgres.h"

#include "engine/player_debts.h"

static const char *
debt_key(const Player *player, const char *resource)
{
	return psprintf(DEBT_PREFIX "%s/%s", resource, player->mode->key);
}

static int64
owed(const Player *player, const char *key)
{
	return book_number(player, BOOK_RECORDS, key);
}

static void
raise_debt(Player *player, const char *key, int64 amount)
{
	Assert(player->refilled && player->has_income);
	change_again(player, BOOK_RECORDS, key, saturating_add(owed(player, key), amount));
}

bool
has_debts(const Player *player)
{
	const Tally *records = player_book(player, BOOK_RECORDS);

	foreach_count(record, records)
	{
		if (after_prefix(record->key, DEBT_PREFIX) != NULL)
			return true;
	}
	return false;
}

/* Refills may still be due of a resource that no longer refills. */
static bool
is_energy(const Player *player, const Resource *resource)
{
	return resource->refill_up_to > 0 ||
		   tally_get(&player->call->world->others.past_energy, resource->key) != 0;
}

/*
 * The keys of the debts that a gain of this resource pays, in order: those of the
 * player's mode, and then the others.  Energy stays in its mode, because the bars of
 * all modes refill at once, and whichever was settled first would pay for the rest.
 */
static List *
debts_paid_by(const Player *player, const char *key)
{
	const Resource *gained;
	List *here = NIL;
	List *elsewhere = NIL;

	if (!has_debts(player))
		return NIL;

	gained = find_row(player->call->rules->resources, key);
	for (const Resource *resource = gained; resource != NULL; resource = resource->then_spend)
	{
		const char *prefix = psprintf(DEBT_PREFIX "%s/", resource->key);

		foreach_count(record, player_book(player, BOOK_RECORDS))
		{
			const char *mode = after_prefix(record->key, prefix);

			if (mode != NULL && strcmp(mode, player->mode->key) == 0)
				here = lappend(here, unconstify(char *, record->key));
			else if (mode != NULL && !is_energy(player, gained) && !is_energy(player, resource))
				elsewhere = lappend(elsewhere, unconstify(char *, record->key));
		}
	}
	return list_concat(here, elsewhere);
}

/* How much of the resource would go to debts before any stayed in the wallet. */
int64
payable_debt(const Player *player, const char *resource)
{
	List *keys = debts_paid_by(player, resource);
	int64 sum = 0;

	foreach_ptr(const char, key, keys)
		sum = saturating_add(sum, owed(player, key));
	return sum;
}

/* The player comes to owe these, in its mode. */
void
add_debts(Player *player, const Tally *resources)
{
	foreach_count(count, resources)
		raise_debt(player, debt_key(player, count->key), count->value);
}

/* Returns what was owed. */
int64
end_debt(Player *player, const char *resource)
{
	const char *key = debt_key(player, resource);
	int64 amount = owed(player, key);

	Assert(player->refilled && player->has_income);
	change_again(player, BOOK_RECORDS, key, 0);
	return amount;
}

/* Pay debts out of an amount that has just come into the wallet, as a gain or with time. */
void
repay(Player *player, const char *resource, int64 amount, bool accrued)
{
	List *keys = debts_paid_by(player, resource);

	foreach_ptr(const char, key, keys)
	{
		int64 part = Min(amount, owed(player, key));
		const char *note =
			accrued ? psprintf(REPAID_NOTE "%s", resource)
					: psprintf(REPAID_NOTE "%s/%s", resource, after_prefix(key, DEBT_PREFIX));

		if (part <= 0)
			continue;
		Assert(tally_get(player_book(player, BOOK_WALLET), resource) >= part);
		(void) tally_add(player_book(player, BOOK_WALLET), resource, -part);
		(void) tally_add(&player->entry.notes, note, part);
		change_again(player, BOOK_RECORDS, key, owed(player, key) - part);
		amount -= part;
	}
}

/* For a refund: what the entry's gain paid is owed again. */
void
restore_debts(Player *player, const Entry *done)
{
	Tally repaid = tally_after_prefix(&done->notes, REPAID_NOTE);

	foreach_count(count, &repaid)
	{
		const char *debt = strchr(count->key, '/');

		if (debt != NULL)
			raise_debt(player, psprintf(DEBT_PREFIX "%s", debt + 1), count->value);
	}
}
