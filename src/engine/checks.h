/*
 * checks.h
 *		The checks that many functions share, each with its one error.
 */
#ifndef GR_CHECKS_H
#define GR_CHECKS_H

#include "utils/numeric.h"

#include "pg/refusal.h"
#include "rules/item.h"

extern const char *check_id(const char *id, const char *name);
extern const char *check_key(const char *key, const char *name);
extern Decimal check_chance(Numeric given, const char *name);
extern const char *check_reason(const char *reason);
extern void check_at_least(int64 value, const char *name, int64 least);
extern Refusal *quota_refusal(int64 count, int64 quota, const char *what);
extern void check_quota(int64 count, int64 quota, const char *what);
extern void check_fits(bool fits, const char *what);
extern void check_grantable(const Ruleset *rules, const Tally *resources);
extern Refusal *retired_refusal(bool retired, const char *noun, const char *key);
extern void check_not_retired(bool retired, const char *noun, const char *key);
extern Refusal *locked_item_refusal(const GameItem *item);
extern void check_not_locked(const GameItem *item);
extern Refusal *equipped_item_refusal(const GameItem *item);
extern const char *shorten(const char *text);

/* The row of the rules with this key, which has to exist. */
#define require_row(sheet, key, noun)                                                              \
	((const __typeof__(*(sheet).rows) *) rows_require((const Rows *) &(sheet), key, noun))
extern void *rows_require(const Rows *sheet, const char *key, const char *noun);
extern void require_sheet(int rows, const char *sheet);
extern Ladder require_ladder(const Ruleset *rules, const char *name);
extern const CharacterLevel *require_level(const Ruleset *rules, int32 level);
extern void refuse_past_top(int32 level, int32 top);
extern void refuse_unknown_key(const char *key, const char *noun);

#endif
