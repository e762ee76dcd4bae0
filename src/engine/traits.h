/*
 * traits.h
 *		A player's level, XP and stats: the book of traits.
 */
#ifndef GR_TRAITS_H
#define GR_TRAITS_H

#include "engine/player.h"

typedef struct Experience
{
	int32 level;
	int64 xp;
	int64 job_xp;
} Experience;

#define NO_EXPERIENCE ((Experience){.level = 1})

extern int32 level_in(const Tally *traits);
extern Experience player_experience(const Player *player);
extern void change_experience(Player *player, Experience to);
extern int32 gain_experience(Player *player, int64 xp, int64 job_xp);

extern bool is_level_change(const Change *change);
extern const Change *first_level_change(const Player *player);
extern const char *stat_key(const Stat *stat);
extern const char *undo_key(const Stat *stat);
extern int64 stored_stat(const Player *player, const Stat *stat);
extern int32 stat_in(const Tally *traits, const Stat *stat);
extern int32 player_stat(const Player *player, const Stat *stat);
extern void change_stat(Player *player, const Stat *stat, int64 value);

#endif
