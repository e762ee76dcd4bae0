/*
 * prospects.h
 *		The best terms that the modifiers of one version can still give a player.
 */
#ifndef GR_PROSPECTS_H
#define GR_PROSPECTS_H

#include "nodes/pg_list.h"

#include "compile/extremes.h"

typedef struct Prospects
{
	const Ruleset *rules;
	Window window; /* from now on */
	Tally modes;   /* that some modifier names */
	Tally marks;   /* resources that never fall, and that some modifier needs little of */
	Tally places;  /* of each question in "answers", from 1 */
	List *answers;
	int64 work;
	MemoryContext memory;
} Prospects;

/* A NULL mode has just the modifiers that name none. */
typedef struct Outlook
{
	Prospects *prospects;
	const GameMode *mode;
} Outlook;

extern Prospects *new_prospects(const Ruleset *rules, int64 now);
extern Outlook outlook_in(Prospects *prospects, const GameMode *mode);
extern bool is_changed_by_all(const Ruleset *rules, ModifierTarget target, const char *subject);
extern Modifiers rows_of_run(Outlook outlook, ModifierTarget target, const char *run);
extern Modifiers extreme_modifiers(Outlook outlook, ModifierTarget target, const char *subject,
								   Aim aim);
extern bool is_open_in(const Prospects *prospects, const Offer *offer, const GameMode *mode);

/* For an offer that is taken again and again */
extern Modifiers lasting_modifiers(Outlook outlook, const Offer *offer, ModifierTarget target,
								   const char *subject);
extern bool best_cost(Outlook outlook, const Offer *offer, Multipliers multipliers, int64 quantity,
					  Tally *cost);
extern Tally best_reward(Outlook outlook, const Offer *offer);
extern const char *history_name(const Offer *offer);

#endif
