/*
 * player_items.c
 *		The items that a call has looked at, and recording how it changed them.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/expiry.h"
#include "engine/player_items.h"
#include "rules/reforge.h"
#include "store/items.h"

/* A generated id ends in twelve hexadecimal digits. */
#define ID_SUFFIXES (INT64CONST(1) << 48)

/* Few enough for any reader of JSON */
#define SERIALS (INT64CONST(1) << 52)

typedef struct HeldItem
{
	GameItem item;          /* as it is now; first, so that a GameItem leads back here */
	const GameItem *stored; /* NULL if it arrived in this call */
	bool gone;
} HeldItem;

static const GameItem nothing;

static void
lose_item(Player *player, const GameItem *stored)
{
	ItemChange *change = palloc(sizeof(ItemChange));

	*change = (ItemChange){stored->id, item_differences(stored, &nothing), stored, .expired = true};
	player->entry.expired_items = lappend(player->entry.expired_items, change);
}

/*
 * Take away every item that is past its deadline, once in a call.  A read only shows
 * that, and an action saves it.  No such item is ever among the held ones.
 */
void
expire_items(Player *player)
{
	Walk walk;

	if (player->items_expired)
		return;
	player->items_expired = true;

	/* The walk keeps no row, so one that has to be deleted is read again. */
	walk = walk_items(player->character, player->mode->key);
	for (const GameItem *item; (item = next_item(&walk)) != NULL;)
	{
		if (item_is_gone(player->call, item))
			lose_item(player, read_item(player->character, player->mode->key, item->id));
		else
			watch_deadline(player, item);
	}
}

/* Whether the player still has a stored item.  If not, its id and its slot are free from here on.
 */
static bool
still_has(Player *player, const GameItem *stored)
{
	if (!item_is_gone(player->call, stored))
		return true;
	expire_items(player);
	return false;
}

static GameItem *
hold(Player *player, const GameItem *item, bool stored)
{
	HeldItem *held = palloc(sizeof(HeldItem));

	*held = (HeldItem){*item, stored ? item : NULL};
	item_take_parts(&held->item, item, ITEM_ALL_PARTS); /* so that they share no tally */
	player->held_items = lappend(player->held_items, held);
	return &held->item;
}

/* The latest to have this id among the first "count" held, gone or not. */
static HeldItem *
find_held(const Player *player, const char *item_id, int count)
{
	while (count-- > 0)
	{
		HeldItem *held = list_nth(player->held_items, count);

		if (strcmp(held->item.id, item_id) == 0)
			return held;
	}
	return NULL;
}

GameItem *
find_item(Player *player, const char *item_id)
{
	HeldItem *held = find_held(player, item_id, list_length(player->held_items));
	GameItem *stored;

	if (held != NULL)
		return held->gone ? NULL : &held->item;
	stored = read_item(player->character, player->mode->key, item_id);
	return stored && still_has(player, stored) ? hold(player, stored, true) : NULL;
}

GameItem *
require_item(Player *player, const char *item_id)
{
	GameItem *item = find_item(player, item_id);

	if (item == NULL)
		refuse(
			REASON_no_such_item,
			"character \"%s{character_id}\" has no item \"%s{item_id}\" in mode \"%s{mode}\"" HINT
			"game_rules.inventory() lists a character's items.",
			player->id, item_id, player->mode->key);
	return item;
}

/* The item that the call is about, as its item_id and expected_seq arguments describe it. */
GameItem *
arg_item(Player *player)
{
	GameItem *item = require_item(player, arg_id(player->call, "item_id"));

	check_expected(player->call, "expected_seq", item->seq, "the seq of the item's last change");
	player->entry.item_id = item->id;
	return item;
}

/* Hold these stored items too, and list all that are held now. */
static List *
hold_all(Player *player, List *stored, bool only_equipped)
{
	int held_before = list_length(player->held_items);
	List *items = NIL;

	foreach_ptr(const GameItem, item, stored)
	{
		CHECK_FOR_INTERRUPTS();
		if (still_has(player, item) && find_held(player, item->id, held_before) == NULL)
			(void) hold(player, item, true);
	}
	foreach_ptr(HeldItem, held, player->held_items)
	{
		if (!held->gone && (held->item.slot != NULL || !only_equipped))
			items = lappend(items, &held->item);
	}
	return items;
}

List *
equipped_items(Player *player)
{
	List *stored =
		player->holds_equipped ? NIL : read_equipped_items(player->character, player->mode->key);

	player->holds_equipped = true;
	return hold_all(player, stored, true);
}

/* For a player who exists only in memory: these are the stored items that are in its slots. */
void
assume_equipped(Player *player, List *stored)
{
	player->holds_equipped = player->items_expired = true;
	foreach_ptr(const GameItem, item, stored)
	{
		if (item_is_gone(player->call, item))
			lose_item(player, item);
		else
			(void) hold(player, item, true);
	}
}

List *
all_items(Player *player)
{
	List *stored = player->holds_all ? NIL : read_items(player->character, player->mode->key);

	player->holds_all = player->holds_equipped = true;
	return hold_all(player, stored, false);
}

/* Each of the next two goes by the stored rows, and so comes before any change to an item. */

const GameItem *
first_locked_item(const Player *player)
{
	const GameItem *item = NULL;

	do
		item = read_next_locked_item(player->character, player->mode->key, item ? item->id : "");
	while (item != NULL && item_is_gone(player->call, item));
	return item;
}

/* As next_item(), but for those that have expired. */
const GameItem *
next_held_item(const Player *player, Walk *walk)
{
	const GameItem *item;

	do
		item = next_item(walk);
	while (item != NULL && item_is_gone(player->call, item));
	return item;
}

int64
count_items(const Player *player)
{
	const Tally *counters = player_book(player, BOOK_COUNTERS);

	if (expiry_is_due(player))
		expire_items(unconstify(Player *, player));
	return tally_get(counters, ARRIVALS) - tally_get(counters, DEPARTURES) -
		   list_length(player->entry.expired_items);
}

/* Those that the last entry left in a slot, as they were then, less any that were gone by "time".
 */
List *
items_equipped_before(Player *player, TimestampTz time)
{
	List *items = NIL;

	(void) equipped_items(player);
	foreach_ptr(const HeldItem, held, player->held_items)
	{
		if (held->stored != NULL && held->stored->slot != NULL)
			items = lappend(items, unconstify(GameItem *, held->stored));
	}
	foreach_ptr(const ItemChange, change, player->entry.expired_items)
	{
		if (change->before->slot != NULL &&
			item_deadline(player->call->rules, change->before) > time)
			items = lappend(items, unconstify(GameItem *, change->before));
	}
	return items;
}

Dice
item_dice(Player *player, const GameItem *item, const char *purpose, int64 *attempts)
{
	return make_dice(player, psprintf("item:" INT64_FORMAT, item->arrival), purpose, attempts);
}

/* Drawn, so that it is reproducible and yet unlikely to be taken wherever the item is traded. */
static const char *
generate_id(Player *player, const GameItem *item)
{
	Dice dice = item_dice(player, item, "id", NULL);

	for (int64 attempt = 1;; attempt++)
	{
		const char *id = psprintf("%s-%012llx", item->template_key,
								  (long long) draw_below(&dice, attempt, ID_SUFFIXES));

		if (find_item(player, id) == NULL)
			return id;
	}
}

/*
 * An id names an item only while it stays with one character.  So before it changes
 * hands or ids, it gets a serial number for life.  That is drawn, and so needs no
 * counter that all players share, and tells nothing of who had the item.
 */
void
number_item(Player *player, GameItem *item)
{
	Dice dice;

	if (item->serial != 0)
		return;
	dice = item_dice(player, item, "serial", NULL);
	item->serial = 1 + draw_below(&dice, 1, SERIALS);
	tally_put(&player->entry.notes, psprintf(SERIAL_NOTE "%s", item->id), item->serial);
}

/* The expires_at of an item whose time starts now. */
TimestampTz
deadline_from_now(const Call *call, const GameItem *item)
{
	TimestampTz end = saturating_add(call->now, item->lasts_seconds * USECS_PER_SEC);

	/* The one instant that is zero would mean never. */
	return item->lasts_seconds == 0 ? 0 : end != 0 ? end : 1;
}

/* Give the player an item like the source, with fresh draws.  A NULL id is generated. */
GameItem *
receive_item(Player *player, const char *item_id, const GameItem *source)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);
	GameItem item = {.id = item_id, .arrival = tally_get(counters, ARRIVALS) + 1};

	if (item_id != NULL && find_item(player, item_id) != NULL)
		refuse(REASON_item_id_taken,
			   "character \"%s{character_id}\" already has an item \"%s{item_id}\"" HINT
			   "Give the arriving item another id.",
			   player->id, item_id);
	check_quota(count_items(player) + 1, MAX_ITEMS, "items held");
	tally_put(counters, ARRIVALS, item.arrival);

	item_take_parts(&item, source, ITEM_CARRIED_PARTS);
	if (item.expires_at == 0)
		item.expires_at = deadline_from_now(player->call, &item);
	if (item_id == NULL)
	{
		item.id = source->id;
		if (item.id != NULL)
			number_item(player, &item);
		item.id = generate_id(player, &item);
	}
	return hold(player, &item, false);
}

/* Make a new item.  A NULL rarity is the template's, and NULL bonuses are rolled. */
GameItem *
create_item(Player *player, const char *item_id, const ItemTemplate *kind, const Rarity *rarity,
			const Bonuses *bonuses)
{
	const Rarity *actual = rarity ? rarity : kind->rarity;
	GameItem source = {.template_key = kind->key,
					   .rarity = actual->key,
					   .bound = kind->binds == BINDS_ON_RECEIPT,
					   .lasts_seconds = kind->lasts_seconds};
	GameItem *item = receive_item(player, item_id, &source);
	int64 attempts = 0;
	Dice dice = item_dice(player, item, "create", &attempts);

	item->bonuses =
		bonuses ? *bonuses : roll_bonuses(actual, &kind->pool, actual->bonus_properties, &dice);
	return item;
}

void
remove_item(Player *player, GameItem *item)
{
	((HeldItem *) item)->gone = true;
	if (((HeldItem *) item)->stored == NULL)
		tally_put(&player->entry.notes, psprintf(PASSED_NOTE INT64_FORMAT, item->arrival), 1);
	(void) tally_add(player_book(player, BOOK_COUNTERS), DEPARTURES, 1);
}

const ItemTemplate *
item_template(const Player *player, const GameItem *item)
{
	return require_row(player->call->rules->item_templates, item->template_key, "item template");
}

const Rarity *
item_rarity(const Player *player, const GameItem *item)
{
	if (item->rarity == NULL)
		return &no_rarity;
	return require_row(player->call->rules->rarities, item->rarity, "rarity");
}

/* The most that this call has done to any item's slot. */
SlotChange
slot_change(const Player *player)
{
	SlotChange most = SLOTS_KEPT;

	foreach_ptr(const ItemChange, change, player->entry.expired_items)
	{
		if (change->before->slot != NULL)
			return SLOT_FILLED_OR_EMPTIED;
	}
	foreach_ptr(const HeldItem, held, player->held_items)
	{
		const char *before = held->stored ? held->stored->slot : NULL;
		const char *after = held->gone ? NULL : held->item.slot;

		if ((before == NULL) != (after == NULL))
			return SLOT_FILLED_OR_EMPTIED;
		if (before != NULL && strcmp(before, after) != 0)
			most = SLOT_SWAPPED;
	}
	return most;
}

static void
record_item_change(Player *player, HeldItem *held)
{
	const GameItem *before = held->stored;
	GameItem *after = held->gone ? NULL : &held->item;
	int parts = item_differences(before ? before : &nothing, after ? after : &nothing);
	ItemChange *change;

	/* A reforge can roll what the item had; it has used its draws all the same. */
	if (parts == 0 && (before == NULL || after == NULL ||
					   (before->enhance_draws == after->enhance_draws &&
						before->reforge_draws == after->reforge_draws)))
		return;

	held->item.seq = player->entry.seq;
	change_row(player, &item_table, before, after);
	if (after != NULL)
		watch_deadline(player, after);

	change = palloc(sizeof(ItemChange));
	*change = (ItemChange){held->item.id, parts, before, after};
	player->entry.items = lappend(player->entry.items, change);
}

/* Slots and ids are unique, so they are vacated before they are filled. */
static bool
takes_nothing_new(const HeldItem *held)
{
	return held->gone || (held->stored != NULL && held->item.slot == NULL);
}

/* Put the changes into the entry, and in line to be saved. */
void
record_item_changes(Player *player)
{
	foreach_ptr(const ItemChange, change, player->entry.expired_items)
	{
		change_row(player, &item_table, change->before, NULL);
		(void) tally_add(player_book(player, BOOK_COUNTERS), DEPARTURES, 1);
	}
	foreach_ptr(HeldItem, held, player->held_items)
	{
		if (takes_nothing_new(held))
			record_item_change(player, held);
	}
	foreach_ptr(HeldItem, held, player->held_items)
	{
		if (!takes_nothing_new(held))
			record_item_change(player, held);
	}
}
