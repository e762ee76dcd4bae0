/*
 * deadlines.h
 *		Resources that a player holds only until some time.
 */
#ifndef GR_DEADLINES_H
#define GR_DEADLINES_H

#include "engine/player.h"

/* In the records, before RESOURCE/MODE */
#define DEADLINE_PREFIX "deadline:"
#define EXPIRED_PREFIX "expired:"

/* No number of gains takes a deadline past the start of the year 9999. */
#define LAST_DEADLINE (INT64CONST(2921575) * USECS_PER_DAY)

/* The time that an entry's gain added to a deadline.  It is from 0 if it began one. */
typedef struct AddedTime
{
	TimestampTz from;
	TimestampTz until;
} AddedTime;

extern const char *deadline_resource(const char *record, const char *mode);
extern bool ends_life(const Entry *entry, const Change *change, const char *resource);
extern TimestampTz deadline_in(const Ruleset *rules, const Tally *records, const char *mode,
							   const char *resource);
extern TimestampTz resource_deadline(const Player *player, const char *resource);
extern TimestampTz first_deadline(const Player *player, const Tally *resources);
extern void check_before_end(const Call *call, const char *noun, const char *key, TimestampTz end);
extern void check_not_ended(const Call *call, const Tally *resources);

extern void expire_amount(Player *player, const char *resource, int64 amount);
extern void expire_resources(Player *player);
extern void clear_deadlines(Player *player, const Tally *cleared);
extern void renew_deadlines(Player *player, const Tally *gained);

extern Tally unexpired_since(Player *player, int64 seq, const Tally *resources);
extern void take_time_back(Player *player, const char *key, AddedTime added);

#endif
