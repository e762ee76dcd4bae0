/*
 * goods.h
 *		What a loot entry, an offer or a recipe gives.
 */
#ifndef GR_GOODS_H
#define GR_GOODS_H

#include "rules/ruleset.h"

extern const char *goods_key(const Goods *goods);
extern const char *goods_name(const Goods *goods);
extern const Rarity *goods_rarity(const Goods *goods);
extern int64 goods_end(const Goods *goods);
extern bool goods_retired(const Goods *goods);

#endif
