/*
 * enhance.h
 *		Raising an item one level: its terms, and the attempt.
 */
#ifndef GR_ENHANCE_H
#define GR_ENHANCE_H

#include "rules/draw.h"
#include "rules/item.h"
#include "rules/modifiers.h"

typedef enum EnhanceBar
{
	ENHANCE_ALLOWED,
	ENHANCE_LOCKED,
	ENHANCE_NO_EFFECT,
	ENHANCE_AT_TOP,
	ENHANCE_NO_METHOD,
	ENHANCE_NO_PROTECTION
} EnhanceBar;

/* What the next attempt costs and risks.  A quote shows what an attempt uses. */
typedef struct EnhanceTerms
{
	const EnhancementLevel *rung; /* NULL if there is none to take */
	Decimal chance;
	Tally cost;
	Decimal destroy_chance; /* of a failure */
	int32 levels_lost;      /* by a failure that does not destroy */
} EnhanceTerms;

typedef enum EnhanceOutcome
{
	ENHANCE_SUCCEEDED,
	ENHANCE_KEPT,
	ENHANCE_DOWNGRADED,
	ENHANCE_DESTROYED
} EnhanceOutcome;

extern const char *const failure_effect_names[];
extern const char *const enhance_outcome_names[];

extern Ladder find_ladder(const Ruleset *rules, const char *name);
extern bool ladder_has_method(Ladder ladder, const char *method);
extern const EnhancementLevel *find_method(const EnhancementLevel *level, const char *method);
extern const char *qualify_by_method(const char *name, const EnhancementLevel *rung);
extern Decimal enhancement_chance(const EnhancementLevel *rung, int64 failures);
extern EnhanceTerms rung_terms(const EnhancementLevel *rung, int64 failures, bool protect);
extern const Adjustment *ladder_adjustment(Audience *audience, const EnhancementLevel *rung);
extern EnhancementLevel modified_level(Audience *audience, const EnhancementLevel *level);
extern bool modify_enhancing_cost(Audience *audience, EnhanceTerms *terms);
extern FailureEffect worst_failure(const EnhanceTerms *terms);
extern EnhanceBar enhance_terms(const Ruleset *rules, const ItemTemplate *kind,
								const GameItem *item, const char *method, bool protect,
								EnhanceTerms *terms);
extern EnhanceOutcome enhance_attempt(GameItem *item, const EnhanceTerms *terms, Dice *dice);

#endif
