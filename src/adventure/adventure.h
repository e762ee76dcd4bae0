/*
 * adventure.h
 *		What the actions and reads of the adventure share.
 */
#ifndef GR_ADVENTURE_H
#define GR_ADVENTURE_H

#include "adventure/progression.h"
#include "engine/offers.h"
#include "engine/timeline.h"
#include "engine/timers.h"
#include "rules/gear.h"

/* Keys in the counters */
#define ADVENTURING "adventuring"
#define INCOME_RATE "income_rate"
#define INCOME_UNTIL "income_until" /* the time up to which it has been paid */
#define COUNTED_DAY "day"           /* the day that the counts of "today" belong to */
#define LAST_RESET "last_reset" /* the seq of the latest reset, which no refund reaches behind */

/* hooks.c */
extern void set_adventure_hooks(void);

/* roster.c */
extern bool is_adventuring(const Player *player);
extern Refusal *adventuring_refusal(const Player *player);
extern Roster player_roster(Player *player);
extern int64 player_power(Player *player);
extern int64 stored_income_rate(const Player *player);

/* income.c */
extern void begin_adventure_action(Player *player);
extern Timed *due_income(Player *player);
extern int64 present_income_rate(const Player *player, int64 rate);
extern void settle_income(Player *player);
extern void resume_income(Player *player, const GameMode *mode);
extern void keep_income_current(Player *player);
extern void forget_income_rate(Player *player);

/* metrics.c */
extern void count_metric(Player *player, Metric metric, int64 amount);
extern int64 player_metric(Player *player, Metric metric);
extern int64 player_day(const Player *player);
extern TimestampTz player_day_ends(const Player *player);
extern int64 metric_today(const Player *player, Metric metric);
extern const char *earned_key(Reset reset);

/* A quest or an exploration that is under way. */
typedef struct Journey
{
	const Content *content; /* NULL if there is none */
	TimestampTz ends_at;
} Journey;

/* journeys.c */
extern Refusal *finish_refusal(const Player *player, Journey journey);

/* challenges.c */
extern List *todays_challenges(Player *player);
extern void record_challenges(Player *player);
extern bool is_claimed_today(const Player *player, const Content *challenge);

/* conditions.c */
extern Journey running_journey(const Player *player, ContentKind kind);
extern int64 goal_progress(Player *player, const Content *content);
extern Refusal *adventure_refusal(Player *player, const Offer *offer, int64 quantity);

/* actions.c */
extern const Content *arg_content(const Call *call, ContentRows rows, const char *name);
extern void count_earnings(Player *player, const Assets *prize);
extern void count_content(Player *player, const Content *content, int64 quantity,
						  const Outcome *outcome);

/* resets.c */
typedef struct ResetPlan
{
	Refusal *refusal;
	int64 progress; /* gold earned, or for apotheosis upgrades owned */
	int64 goal;
	Tally reward;
} ResetPlan;

extern ResetPlan plan_reset(Player *player, Reset reset);
extern Refusal *apotheosis_refusal(const Player *player, const GameMode *mode);

#endif
