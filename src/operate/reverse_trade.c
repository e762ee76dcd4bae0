/*
 * reverse_trade.c
 *		Undoing what passed between two characters.
 *
 * Each side's gain is seized, as in a claw-back, and what is found goes to the other.  The
 * rules of trading do not apply, since the goods only return to where they came from.
 * Whatever the game adds is noted as minted, so that the flows add up to the supply.
 */
#include "postgres.h"

#include "engine/deadlines.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/player_parcels.h"
#include "operate/obstacles.h"
#include "operate/payouts.h"
#include "operate/reverse_trade.h"
#include "operate/seizure.h"
#include "store/journal.h"
#include "store/repairs.h"

/* In a reversal's notes, before a resource that this side has yet to get back */
#define SHORT_NOTE "short:"

typedef struct Trader
{
	Player *player;
	const Entry *done; /* its side of the exchange */
	Payout got;        /* less what an earlier reversal took */
	Seizure seizure;
	Assets returned;
} Trader;

/* Whether goods changed hands in the entry.  A settlement without a sale reverses its parcel. */
bool
is_exchange(const Entry *entry)
{
	static const char *const actions[] = {"trade", "transfer_resources", "transfer_item",
										  "claim_parcel", "settle_auction"};

	for (size_t i = 0; i < lengthof(actions); i++)
	{
		if (is_action(entry, actions[i]))
			return entry->counterparty_seq != 0 && entry->reverses == 0;
	}
	return false;
}

static void
check_exchange(const Entry *done)
{
	if (!is_exchange(done))
		refuse(REASON_not_an_exchange,
			   "nothing changed hands in entry %lld{seq} (%s{action})" HINT
			   "Pass the entry of a trade or a transfer, or that in which a player's parcel was "
			   "claimed or an auction won.",
			   (long long) done->seq, done->action);
}

static const Entry *
require_other_side(const Player *player, const Entry *done)
{
	const Entry *other = read_other_side(player->character, done);

	if (done->counterparty == NULL)
		refuse(REASON_character_erased,
			   "the other side of entry %lld{seq} has been erased" HINT
			   "Take back what this side got with game_rules.claw_back(), and grant what it lost.",
			   (long long) done->seq);
	if (other == NULL || strcmp(done->counterparty, player->next->id) != 0)
		refuse(
			REASON_no_such_entry,
			"character \"%s{character_id}\" has no journal entry %lld{seq} for this exchange" HINT
			"It has been pruned, or was made in another game. Make amends with a grant.",
			done->counterparty, (long long) done->counterparty_seq);
	return other;
}

/* An item that has been given back once may since have been bought fairly. */
static List *
not_yet_returned(const Player *player, const Entry *done, List *items)
{
	List *repairs = read_repairs(player->character, done->seq);
	List *left = NIL;

	foreach_ptr(PaidItem, paid, items)
	{
		bool returned = false;

		foreach_ptr(const Entry, repair, repairs)
			returned |= repair->reverses == done->seq && was_seized(repair, paid->mark);
		if (!returned)
			left = lappend(left, paid);
	}
	return left;
}

static Trader
trace_trader(Player *player, const Entry *done)
{
	Payouts payouts = {.memory = CurrentMemoryContext};
	Trader trader = {player, done};

	check_exchange(done);
	add_payout(&payouts, done);
	follow_journal(&payouts, player->character, done);
	trader.got = find_payout(&payouts, done->seq);
	if (trader.got.clawed_back)
		refuse_reversed(player, done->seq, trader.got.reversal, true);

	trader.got.resources = unexpired_since(player, done->seq, &trader.got.resources);
	trader.got.items = not_yet_returned(player, done, trader.got.items);
	player->entry.reverses = done->seq;
	return trader;
}

/* Of a resource that went both ways, only the difference goes back. */
static void
seize_from(Trader *trader, const Trader *other, bool first_call)
{
	Player *player = trader->player;
	Tally due =
		first_call ? tally_shortfall(&other->got.resources, &trader->got.resources) : (Tally){0};

	trader->seizure = seize(player, &due, trader->got.items);
	note_resources(player, GAVE_BACK_NOTE, &trader->seizure.taken.resources);

	/* These are the prices of jobs that were cancelled. */
	note_resources(player, MINTED_NOTE, &player->entry.gained);
}

/* The item as it arrived in the entry, or as it left; NULL if the entry does not show that. */
static const GameItem *
item_as_moved(const Entry *entry, const GameItem *item, bool arrived)
{
	List *moved = moved_items(entry, arrived);

	foreach_ptr(const GameItem, each, moved)
	{
		if (item->serial != 0 && serial_in(entry, each) == item->serial)
			return each;
	}
	return NULL;
}

/* It gets its old id if that is free.  Only a store can have had it bound. */
static GameItem *
return_item(const Trader *to, const Trader *from, const GameItem *item)
{
	const GameItem *given = item_as_moved(to->done, item, false);
	const GameItem *received = item_as_moved(from->done, item, true);
	const char *id = given ? given->id : item->id;
	GameItem *returned = receive_item(to->player, find_item(to->player, id) ? NULL : id, item);

	returned->bound = is_store(to->player) && received != NULL && received->bound;
	return returned;
}

/* What this side lacks after its last reversal of the exchange. */
static Tally
still_short(const Trader *trader)
{
	List *repairs = read_repairs(trader->player->character, trader->done->seq);
	const Entry *last = trader->done;
	Tally lacking;

	foreach_ptr(const Entry, repair, repairs)
	{
		if (repair->reverses == trader->done->seq && repair->seq > last->seq)
			last = repair;
	}
	lacking = tally_after_prefix(&last->notes, SHORT_NOTE);
	return unexpired_since(trader->player, trader->done->seq, &lacking);
}

static void
return_goods(Trader *to, const Trader *from, bool first_call)
{
	Tally fee = first_call ? tally_after_prefix(&from->done->notes, BURNT_NOTE) : (Tally){0};
	Tally minted = unexpired_since(to->player, to->done->seq, &fee);
	Tally lacking = first_call ? from->seizure.missing.resources : still_short(to);

	/* Neither sum can be more than this side gave. */
	if (optional_flag(to->player->call, "make_good"))
		(void) tally_add_all(&minted, &lacking, 1);
	else
		note_resources(to->player, SHORT_NOTE, &lacking);
	to->returned.resources = tally_copy(&from->seizure.taken.resources);
	(void) tally_add_all(&to->returned.resources, &minted, 1);

	note_resources(to->player, MINTED_NOTE, &minted);
	(void) gain_and_take(to->player, &to->returned.resources, &(Tally){0});
	foreach_ptr(const GameItem, item, from->seizure.taken.items)
		to->returned.items = lappend(to->returned.items, return_item(to, from, item));
}

static bool
got_nothing(const Trader *trader)
{
	return trader->returned.resources.size == 0 && trader->returned.items == NIL;
}

static void
reverse_trade(Call *call, Player *player)
{
	const Entry *done = arg_entry(player);
	const Entry *other_done;
	Trader own;
	Trader other;
	const Trader *reversed;
	bool first_call;

	require_reason(call);
	own = trace_trader(player, done);
	other_done = require_other_side(player, done);
	enter_mode(player->next, done->mode);
	other = trace_trader(player->next, other_done);

	/* One side may have been imported from before the reversal. */
	reversed = own.got.reversal != 0 ? &own : &other;
	first_call = reversed->got.reversal == 0;
	seize_from(&own, &other, first_call);
	seize_from(&other, &own, first_call);
	return_goods(&own, &other, first_call);
	return_goods(&other, &own, first_call);
	if (!first_call && got_nothing(&own) && got_nothing(&other))
		refuse_reversed(reversed->player, reversed->done->seq, reversed->got.reversal, false);

	put_json(&player->entry.result, assets_to_jsonb(&own.returned));
	put_json(&player->entry.result, assets_to_jsonb(&other.seizure.missing));
	put_json(&player->entry.result, assets_to_jsonb(&own.seizure.taken));
	put_json(&player->entry.result, assets_to_jsonb(&own.seizure.missing));
}
SQL_ACTION(reverse_trade, .trade = true, .by_parcel = true, .other = "other_character_id",
		   .by_operator = true, .in_locked_mode = true);
