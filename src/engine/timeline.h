/*
 * timeline.h
 *		The one walk through the time that has passed for a player, and the stored clocks.
 */
#ifndef GR_TIMELINE_H
#define GR_TIMELINE_H

#include "engine/player.h"

/* A span of time in which nothing changes that bears on what time brings */
typedef struct Stretch
{
	TimestampTz from;
	TimestampTz until;
	Era era;
	Modifiers modifiers; /* in a walk, those that change what time brings and hold in it */
	bool last; /* it ends now, under the live rules, and is the only one that may be empty */

	int next_era; /* private to timeline.c */
} Stretch;

extern const Ruleset *milestones_at(const Call *call, TimestampTz time);
extern const LootTable *loot_table_at(const Call *call, const char *key, TimestampTz time);
extern bool next_stretch(const Call *call, Stretch *stretch);

#define foreach_stretch(stretch, call, since)                                                      \
	for (Stretch stretch = {.until = Min(since, (call)->now)}; next_stretch(call, &(stretch));)

/* Something that time advances.  It is the first member of a struct that has its state. */
typedef struct Timed
{
	TimestampTz since; /* it may be given earlier time as well, and must pass over that */
	void (*advance)(struct Timed *timed, Player *player, const Stretch *stretch);
	void (*finish)(struct Timed *timed, Player *player); /* changes the player's books */
} Timed;

extern void walk_timeline(Player *player, Timed *const *things, int count);
extern void note_modifiers(Player *player, Modifiers modifiers);
extern int64 accrue(Player *player, const Resource *resource, int64 amount);

/* Numbers in a book that are times or days, which repair_clock brings back to the present */
typedef struct StoredClock
{
	Book book;
	const char *keys; /* one star in it stands for any text */

	/* The most that an honest clock can have left in it by now */
	int64 (*latest)(const Player *player, const char *key);
	bool in_key; /* the time is what follows the key's slash, and the number is a count */

	struct StoredClock *next;
} StoredClock;

extern StoredClock *stored_clocks;

/* For StoredClock.latest */
extern int64 present_time(const Player *player, const char *key);
extern int64 present_day(const Player *player, const char *key);

/* Declare one, beside the code that sets it.  The rest are its members. */
#define STORED_CLOCK(name, ...)                                                                    \
	static StoredClock name##_clock = {__VA_ARGS__};                                               \
	__attribute__((constructor)) static void declare_##name##_clock(void)                          \
	{                                                                                              \
		name##_clock.next = stored_clocks;                                                         \
		stored_clocks = &name##_clock;                                                             \
	}                                                                                              \
	extern int no_such_variable

#endif
