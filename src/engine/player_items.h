/*
 * player_items.h
 *		The items that a call has looked at.
 */
#ifndef GR_PLAYER_ITEMS_H
#define GR_PLAYER_ITEMS_H

#include "engine/player.h"
#include "rules/gear.h"

/* In an entry's notes, before the id that an item had until then: the serial that it got. */
#define SERIAL_NOTE "serial:"

typedef enum SlotChange
{
	SLOTS_KEPT,
	SLOT_SWAPPED,          /* an item went from one slot to another */
	SLOT_FILLED_OR_EMPTIED /* one was put on or taken off */
} SlotChange;

/* A GameItem that these return is the player's own: change it in place. */
extern GameItem *find_item(Player *player, const char *item_id);
extern GameItem *require_item(Player *player, const char *item_id);
extern GameItem *arg_item(Player *player);
extern List *equipped_items(Player *player);
extern void assume_equipped(Player *player, List *stored);
extern List *all_items(Player *player);
extern const GameItem *first_locked_item(const Player *player);
extern const GameItem *next_held_item(const Player *player, Walk *walk);
extern void expire_items(Player *player);
extern int64 count_items(const Player *player);
extern List *items_equipped_before(Player *player, TimestampTz time);
extern TimestampTz deadline_from_now(const Call *call, const GameItem *item);
extern GameItem *receive_item(Player *player, const char *item_id, const GameItem *source);
extern GameItem *create_item(Player *player, const char *item_id, const ItemTemplate *kind,
							 const Rarity *rarity, const Bonuses *bonuses);
extern void number_item(Player *player, GameItem *item);
extern void remove_item(Player *player, GameItem *item);
extern const ItemTemplate *item_template(const Player *player, const GameItem *item);
extern const Rarity *item_rarity(const Player *player, const GameItem *item);
extern Dice item_dice(Player *player, const GameItem *item, const char *purpose, int64 *attempts);
extern SlotChange slot_change(const Player *player);
extern void record_item_changes(Player *player);

/* wearing.c */
extern List *items_in_the_way(Player *player, const GameItem *item, const Slot *slot);
extern void put_on(const Player *player, GameItem *item, const Slot *slot);
extern Gear gear_of(const Ruleset *rules, List *equipped, int32 level);
extern Gear counted_gear(Player *player);
extern Gear earlier_gear(Player *player, const Ruleset *rules, TimestampTz time);
extern TimestampTz next_worn_loss(Player *player, TimestampTz time);
extern Tally worn_templates(Gear gear);
extern Tally equipment_totals(Player *player);
extern bool changes_equipment(Player *player);

#endif
