/*
 * moves.h
 *		Building an Economy.  For economy.c and loot_moves.c alone.
 */
#ifndef GR_MOVES_H
#define GR_MOVES_H

#include "compile/economy.h"

/* moves.c */
extern Goods goods_under(const Ruleset *rules, Goods goods);
extern Good *good_of(Economy *economy, GoodKey key);
extern Conversion *begin_move(Economy *economy, Move move, int room);
extern void add_flow(Economy *economy, GoodKey key, int64 amount);
extern GoodKey resource_goods(const Move *move, const char *key);
extern Tally counts_of(const Terms *terms, CountKind kind, const char *name, int64 amount);
extern void add_counts(Economy *economy, const Move *move, CountKind kind, const char *name,
					   int64 amount);
extern bool move_can_take(const Move *move, Goods item);
extern int64 sale_price(const Terms *terms, Goods item);

/* loot_moves.c */
extern HTAB *new_like_items(void);
extern void add_loot(Economy *economy, const Good *uses_of, const TableDrops *found,
					 const List *consuming);
extern void join_pity_key(Economy *economy, const Good *tries);
extern void add_shared_hits(Economy *economy, const Good *tries);

#endif
