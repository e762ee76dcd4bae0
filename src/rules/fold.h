/*
 * fold.h
 *		A base value, and whatever modifies it.
 *
 * A mode, a rank of dignity, an upgrade and a set of equipment each come down to
 * some Multipliers.  Those that share a target combine, and the result is rounded once.
 */
#ifndef GR_FOLD_H
#define GR_FOLD_H

#include "rules/formula_sheets.h"

/* A kind of number that can be modified */
typedef enum Target
{
	TARGET_NONE,

	/* What is asked of a player rounds up. */
	TARGET_SHOP_PRICE,
	TARGET_PURCHASE, /* the cost of an adventurer or an upgrade */
	TARGET_BOSS_HP,
	TARGET_RESET_THRESHOLD,

	/* What a player gets rounds down. */
	TARGET_REWARD, /* of a boss or a quest */
	TARGET_KILL_GOLD,
	TARGET_INCOME,
	TARGET_POWER
} Target;

typedef struct Multiplier
{
	Target target;
	Decimal factor;
} Multiplier;

/* Those that hold for someone.  A zeroed one has none. */
typedef ROWS_OF(Multiplier) Multipliers;

extern void add_multiplier(Multipliers *multipliers, Target target, Decimal factor);
extern Multipliers mode_multipliers(const GameMode *mode);
extern void add_dignity(Multipliers *multipliers, const DignityRank *rank);

extern void apply_multipliers(Product *value, Target target, Multipliers multipliers);
extern bool fold(Product base, Target target, Multipliers multipliers, int64 *result);
extern int64 fold_saturating(Product base, Target target, Multipliers multipliers);

#endif
