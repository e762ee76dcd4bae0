/*
 * derived.c
 *		What an entry does not state, but determines: arrivals, counts of draws,
 *		claims, what receipts paid, a freeze and the active mode.
 */
#include "postgres.h"

#include "engine/player.h"
#include "operate/ledger.h"
#include "store/claims.h"
#include "store/once_keys.h"

/* The subject of the daily challenges, whose draws start anew each day and are not counted */
#define DAY_SUBJECT "day:"

static int64
count_arrival(Ledger *ledger, ModeLedger *mode)
{
	add_to_bounds(ledger, mode, ARRIVALS, 1, 1);
	return tally_get(&mode->least, ARRIVALS);
}

/* An item that arrives and leaves in one call is in the notes, by the number that it used up. */
static void
count_passing_items(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	while (!ledger->partial && entry->notes.size > 0 &&
		   tally_get(&entry->notes, psprintf(PASSED_NOTE UINT64_FORMAT,
											 (uint64) tally_get(&mode->least, ARRIVALS) + 1)) != 0)
	{
		(void) count_arrival(ledger, mode);
		add_to_bounds(ledger, mode, DEPARTURES, 1, 1);
	}
}

/* An entry lists the items that arrive in the order of their numbers. */
static void
derive_items(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	int expired = list_length(entry->expired_items);

	if (expired > 0)
		add_to_bounds(ledger, mode, DEPARTURES, expired, expired);
	count_passing_items(ledger, mode, entry);
	foreach_ptr(const ItemChange, change, entry->items)
	{
		GameItem *item = change->after ? ledger_item(mode, change->item_id) : NULL;

		if (item == NULL)
		{
			add_to_bounds(ledger, mode, DEPARTURES, 1, 1);
			continue;
		}
		item->seq = entry->seq;
		if (change->before == NULL)
		{
			int64 arrival = count_arrival(ledger, mode);

			item->arrival = ledger->partial ? 0 : arrival;
			count_passing_items(ledger, mode, entry);
		}
	}
}

/* Each draw is used once, and in its turn.  Returns the new count. */
static int64
use_draw(Ledger *ledger, const Entry *entry, const Roll *roll, int64 used)
{
	if (roll->attempt - 1 != used && (used != 0 || !ledger->partial))
		note_fault(ledger, entry, "takes a draw out of turn for",
				   psprintf("%s/%s", roll->subject, roll->purpose));
	return roll->attempt;
}

/* NULL if it has left.  The roll tells a partial ledger the item's arrival. */
static GameItem *
rolled_item(const ModeLedger *mode, const Entry *entry, int64 arrival)
{
	foreach_ptr(const ItemChange, change, entry->items)
	{
		GameItem *item = ledger_item(mode, change->item_id);

		if (item != NULL && item->arrival == 0 && entry->item_id != NULL &&
			strcmp(item->id, entry->item_id) == 0)
			item->arrival = arrival;
		if (item != NULL && item->arrival == arrival)
			return item;
	}
	return NULL;
}

/* An item's draws for any other purpose are made once, or go by the number of one of these. */
static void
derive_item_draw(Ledger *ledger, const ModeLedger *mode, const Entry *entry, const Roll *roll)
{
	bool enhances = is_roll_for(roll, "enhance");
	GameItem *item;
	int64 *used;

	if (!enhances && !is_roll_for(roll, "reforge"))
		return;
	item = rolled_item(mode, entry, strtoll(after_prefix(roll->subject, ITEM_SUBJECT), NULL, 10));
	if (item == NULL)
		return;
	used = enhances ? &item->enhance_draws : &item->reforge_draws;
	*used = use_draw(ledger, entry, roll, *used);
}

static void
derive_draws(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	Tally *book = &mode->books[BOOK_DRAWS];

	for (int i = 0; i < entry->rolls.count; i++)
	{
		const Roll *roll = &entry->rolls.rolls[i];

		if (after_prefix(roll->subject, ITEM_SUBJECT))
			derive_item_draw(ledger, mode, entry, roll);
		else if (!after_prefix(roll->subject, DAY_SUBJECT))
		{
			const char *key = psprintf("%s/%s", roll->subject, roll->purpose);

			ledger_put(ledger, book, key, use_draw(ledger, entry, roll, tally_get(book, key)));
		}
	}
}

/* A switch is an entry of the mode that is left, and counts an arrival in the other. */
static void
derive_switch(Ledger *ledger, const ModeLedger *mode, const Entry *entry)
{
	if (ledger->active_mode != NULL && strcmp(ledger->active_mode, mode->mode) != 0)
		note_fault(ledger, entry, "leaves a mode that was not active:", mode->mode);
	ledger->active_mode = mode->mode;

	foreach_ptr(const Change, change, entry->changes)
	{
		const char *to = after_prefix(change->key, "switches:");

		if (to != NULL)
			ledger->active_mode = ledger_mode(ledger, to)->mode;
	}
}

/* The entry's movements have been applied. */
void
derive_from_entry(Ledger *ledger, ModeLedger *mode, const Entry *entry)
{
	derive_items(ledger, mode, entry);
	derive_draws(ledger, mode, entry);
	follow_payouts(&mode->payouts, entry);
	if (tally_get(&entry->notes, ONCE_NOTE) != 0)
		add_payout(&mode->payouts, entry);

	if (is_action(entry, "switch_mode"))
		derive_switch(ledger, mode, entry);
	else if (is_action(entry, "grant_campaign") || is_action(entry, "mail_campaign") ||
			 (is_action(entry, "compensate") && tally_get(&entry->notes, CAMPAIGN_NOTE) != 0))
		ledger_put(ledger, &ledger->claims, seq_key(entry->seq),
				   tally_get(&entry->notes, CAMPAIGN_NOTE));
	else if (is_action(entry, "freeze_character") || is_action(entry, "unfreeze_character"))
	{
		ledger->knows_frozen = true;
		ledger->frozen = is_action(entry, "freeze_character");
	}
}
