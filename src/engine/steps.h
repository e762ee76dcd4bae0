/*
 * steps.h
 *		An action that a game has put together itself, as a list of steps.
 *
 * A Step has been checked against the rules, so only the player can make it fail.
 */
#ifndef GR_STEPS_H
#define GR_STEPS_H

#include "engine/gift.h"
#include "engine/item_edit.h"

typedef enum StepKind
{
	STEP_REQUIRE,
	STEP_SPEND,
	STEP_GRANT,
	STEP_ROLL_LOOT,
	STEP_DESTROY_ITEM,
	STEP_ADD_XP,
	STEP_ADJUST_STATS,
	STEP_EDIT_ITEM,
	STEP_ROLL,
	STEP_ONCE,
	STEP_SPEED_UP,
	NUM_STEP_KINDS
} StepKind;

typedef struct Fork
{
	Decimal chance;
	List *won; /* of Step */
	List *lost;
} Fork;

typedef struct Step
{
	StepKind kind;
	const char *place; /* in the caller's list, such as "2.then.1"; or NULL */
	const char *key;   /* an item's id, a roll's name or a once key */
	union
	{
		Requirement requirement;
		Tally amounts; /* of resources or of stats */
		Gift gift;
		const LootTable *table;
		int64 xp;
		ItemEdit edit;
		Fork fork;
		struct
		{
			int64 job_seq;
			int64 seconds;
		} speed_up;
	} as;
} Step;

/* What steps have given and rolled. */
typedef struct Outcome
{
	Assets gained;
	Json rolls;
} Outcome;

/* read_steps.c */
extern Requirement read_requirement(const Ruleset *rules, JsonRecord record);
extern List *read_steps(const Ruleset *rules, Jsonb *json);

/* steps.c */
extern List *add_step(List *steps, Step step);
extern List *add_giving_steps(List *steps, const Call *call, const Offer *offer, Tally reward,
							  int64 xp, int64 uses);
extern Effects steps_effects(const List *steps);
extern void check_steps_loot(const Player *player, const List *steps);
extern Outcome new_outcome(bool capped);
extern void run_steps(Player *player, const List *steps, Outcome *outcome);
extern void put_gain_and_rolls(Player *player, Outcome *outcome);
extern void put_outcome(Player *player, Outcome *outcome);

#endif
