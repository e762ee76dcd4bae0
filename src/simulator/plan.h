/*
 * plan.h
 *		How a simulated player spends its days.
 */
#ifndef GR_PLAN_H
#define GR_PLAN_H

#include "engine/action.h"
#include "simulator/measures.h"
#include "simulator/picks.h"

/* When a session is played, or a call is made */
typedef struct Habit
{
	bool *on_day; /* by the days since the first; NULL for all */
	Decimal chance;
	int64 draws; /* that the player in hand has used */
} Habit;

typedef struct PlanCall
{
	const char *place; /* such as "play[2]" */
	const Action *action;
	Call call;         /* without the character, and without what is picked */
	const char *offer; /* the key of the one that it names, or NULL */
	Pick *pick;        /* or NULL */
	Habit habit;
	Requirement requirement;
	bool must_succeed;
	int64 times;
	int64 per_day; /* the most successes; 0 for no limit */
	int64 done_today;
	int64 pause; /* in microseconds */
} PlanCall;

typedef struct PlayPlan
{
	const Ruleset *rules;
	int days;
	int64 first_day; /* of the game */
	List *sessions;  /* times of day in seconds, in their order in the game's day */
	Habit habit;
	int64 rounds;
	List *start; /* of PlanCall */
	List *play;
	bool reads_journal; /* one of the calls takes back an entry */

	Measures *measures; /* which has the goals */
} PlayPlan;

extern void read_plan(PlayPlan *plan, Jsonb *json);
pg_noreturn extern void refuse_at(const char *place, const Refusal *refusal);

#endif
