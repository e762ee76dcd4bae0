/*
 * obstacles.h
 *		The later entries that stand in the way of a refund.
 */
#ifndef GR_OBSTACLES_H
#define GR_OBSTACLES_H

#include "engine/player.h"

/* What a refund needs as its entry left it: some items, or some numbers of one book. */
typedef struct Watched
{
	Tally item_ids;
	Book book;
	Tally keys;
	bool may_rise; /* only a fall of one of the numbers is in the way */
} Watched;

extern void require_reason(const Call *call);
pg_noreturn extern void refuse_reversed(const Player *player, int64 seq, int64 reversal_seq,
										bool clawed_back);
extern Tally items_expired_since(const Player *player, const Entry *done, const Tally *item_ids,
								 int64 last_seq);
extern void check_no_obstacles(const Player *player, const Entry *done, const Watched *watched,
							   int64 last_seq);
extern void refuse_changed(const Player *player, const Entry *done, const Watched *watched,
						   const char *what);

#endif
