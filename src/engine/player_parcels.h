/*
 * player_parcels.h
 *		Opening and ending a player's parcels, so that the journal accounts for them.
 */
#ifndef GR_PLAYER_PARCELS_H
#define GR_PLAYER_PARCELS_H

#include "engine/gift.h"
#include "engine/parcel_deadlines.h"

/*
 * In a settlement's notes, what it gave in a parcel for lack of room: before a resource, the
 * amount, and before an item's TEMPLATE/RARITY/ID, its serial.
 */
#define WAITING_NOTE "waiting:"
#define WAITING_ITEM_NOTE "waiting_item:"

static inline const char *
item_label(const GameItem *item)
{
	return psprintf("%s/%s/%s", item->template_key, item->rarity ? item->rarity : "", item->id);
}

extern Parcel arg_parcel(const Call *call, const char *kind);
extern void check_can_send(const Player *sender);
extern void check_not_returned(const Parcel *parcel);
extern const Parcel *find_parcel(const Player *owner, int64 seq);
extern const Parcel *find_match(const Player *owner, const Parcel *parcel);
extern List *sent_parcels(const Player *owner);
extern void open_parcel(Player *owner, Parcel *parcel, const List *items);
extern void reseal_parcel(Player *owner, const Parcel *stored, Parcel *parcel, const List *items);
extern void end_parcel(Player *owner, const Parcel *parcel);
extern void expire_parcels(Player *owner);
extern void end_terms(Player *owner, const Parcel *parcel);
extern List *take_from_parcel(Player *owner, int64 seq, const Tally *resources,
							  const Tally *item_ids);
extern void note_resources(Player *player, const char *prefix, const Tally *resources);
extern void burn(Player *player, const Tally *resources);
extern void burn_gift(Player *player, const Parcel *gift);

extern void clear_lapsed_gifts(Player *player);
extern void mail_gift_to(Player *player, const Gift *gift);

#endif
