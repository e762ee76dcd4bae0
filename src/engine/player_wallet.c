/*
 * player_wallet.c
 *		A player's resources: what time has added, paying, and gaining.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/energy.h"
#include "engine/hooks.h"
#include "engine/player_debts.h"
#include "rules/tracks.h"

/* Do what time has done, once in a call.  A read only shows it, and an action saves it. */
static Tally *
settle(const Player *player, bool with_income)
{
	Player *settled = unconstify(Player *, player);
	Timed *due[] = {player->refilled ? NULL : due_energy(player),
					player->has_income || !with_income ? NULL : hooks.due_income(settled)};

	expire_resources(settled);
	settled->refilled = true;
	settled->has_income |= with_income;
	walk_timeline(settled, due, lengthof(due));
	return player_book(player, BOOK_WALLET);
}

/* With the energy that is due.  Income waits, so a balance shows only what has been paid. */
Tally *
player_wallet(const Player *player)
{
	return settle(player, false);
}

/* With the income that is due as well: all that the player can pay with. */
Tally *
player_funds(const Player *player)
{
	return settle(player, true);
}

/* How much more of it the wallet can hold. */
int64
room_for(const Player *player, const Resource *resource)
{
	return PG_INT64_MAX - Max(tally_get(player_funds(player), resource->key), 0);
}

/* What keeps the player from paying a cost. */
Tally
missing_resources(const Player *player, const Tally *cost)
{
	Tally missing;

	(void) split_cost(player->call->rules, player_funds(player), cost, &missing);
	return missing;
}

/* What keeps the player from handing over these very resources. */
Tally
lacking_resources(const Player *player, const Tally *resources)
{
	return tally_shortfall(player_funds(player), resources);
}

void
check_none_missing(const Player *player, const Tally *asked, const Tally *missing)
{
	Refusal *refusal;

	if (missing->size == 0)
		return;
	refusal = make_refusal(REASON_cannot_pay,
						   "character \"%s{character_id}\" lacks %s" DETAIL "This needs %s." HINT
						   "Nothing was taken. Try again when the character has enough.",
						   player->id, tally_describe(missing), tally_describe(asked));
	raise_refusal(with_bundle(with_bundle(refusal, "missing", missing), "needed", asked));
}

static void
deduct(Player *player, const Tally *asked, const Tally *taken, const Tally *missing)
{
	check_none_missing(player, asked, missing);
	Assert(player->refilled && player->has_income);
	check_fits(tally_add_all(player_book(player, BOOK_WALLET), taken, -1) &&
				   tally_add_all(&player->entry.paid, taken, 1),
			   "the total cost");
}

/* Pay a cost, in which one resource may stand in for another. */
void
pay(Player *player, const Tally *cost)
{
	Tally missing;
	Tally taken = split_cost(player->call->rules, player_funds(player), cost, &missing);

	deduct(player, cost, &taken, &missing);
	if (player->call->rules->track_index.countings[COUNT_SPENT].count > 0)
		count_spending(&player->counted[COUNT_SPENT], cost, &taken);
}

/* Take these very resources, as a trade, a sale or a refund does. */
void
take(Player *player, const Tally *resources)
{
	Tally missing = lacking_resources(player, resources);

	deduct(player, resources, resources, &missing);
}

/* What time brings may go past the limit on kinds, so only a new kind is held to it. */
static Refusal *
room_refusal(const Player *player, const Tally *wallet, const Tally *resources)
{
	int kinds = wallet->size;

	foreach_count(count, resources)
	{
		int64 held = tally_get(wallet, count->key);

		if (held > PG_INT64_MAX - count->value)
			return make_refusal(
				REASON_wallet_full,
				"character \"%s{character_id}\" cannot hold %lld{amount} more %s{resource}" DETAIL
				"The balance is %lld{balance}." HINT "A balance is at most %lld.",
				player->id, (long long) count->value, count->key, (long long) held,
				(long long) PG_INT64_MAX);
		kinds += held == 0 && count->value != 0;
	}
	return kinds > wallet->size ? quota_refusal(kinds, MAX_RESOURCE_KINDS, "kinds of resource held")
								: NULL;
}

/* What gain() would refuse once the cost is paid.  One who cannot pay does not get that far. */
Refusal *
gain_refusal(const Player *player, const Tally *cost, const Tally *resources)
{
	Tally wallet = tally_copy(player_funds(player));
	Tally missing;
	Tally taken = split_cost(player->call->rules, &wallet, cost, &missing);

	(void) tally_add_all(&wallet, &taken, -1);
	return missing.size > 0 ? NULL : room_refusal(player, &wallet, resources);
}

static void
add_gain(Player *player, const Tally *resources)
{
	check_allowed(room_refusal(player, player_wallet(player), resources));
	check_fits(tally_add_all(player_wallet(player), resources, 1) &&
				   tally_add_all(&player->entry.gained, resources, 1),
			   "the total gain");
	for (int i = 0; i < resources->size && player->call->rules->milestones.count > 0; i++)
		tally_raise(&player->risen, resources->counts[i].key, resources->counts[i].value);
}

static void
repay_from_gain(Player *player, const Tally *resources)
{
	if (!has_debts(player))
		return;
	foreach_count(count, resources)
		repay(player, count->key, Min(count->value, tally_get(player_funds(player), count->key)),
			  false);
}

/* All that comes into a wallet comes through here or through accrue(), and pays debts first. */
void
gain(Player *player, const Tally *resources)
{
	check_not_ended(player->call, resources);
	add_gain(player, resources);
	renew_deadlines(player, resources);
	foreach_count(count, resources)
		count_towards_tracks(player, COUNT_GAINED, count->key, count->value);
	repay_from_gain(player, resources);
}

/*
 * For a refund: gain some and take others, with only what is left paying debts, and no
 * deadline moving.  Returns what is lacking.
 */
Tally
gain_and_take(Player *player, const Tally *gained, const Tally *taken)
{
	Tally lacking;

	add_gain(player, gained);
	lacking = lacking_resources(player, taken);
	if (lacking.size == 0)
	{
		take(player, taken);
		repay_from_gain(player, gained);
	}
	return lacking;
}
