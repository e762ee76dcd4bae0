/*
 * past.h
 *		What the versions before the live one said about time, and those still to come.
 */
#ifndef GR_PAST_H
#define GR_PAST_H

#include "datatype/timestamp.h"
#include "nodes/pg_list.h"
#include "utils/snapshot.h"

#include "rules/ruleset.h"

/* A run of versions that agree on all that time brings */
typedef struct Era
{
	TimestampTz until;
	int32 version;        /* the last of them */
	const char *checksum; /* of that version, or NULL for the live one */
	int32 rates_since;    /* the versions from this one on give every roster the same income */
	const Resource *first_refilling; /* of an earlier version's, only the key and the refill */
	struct PastModifiers *modifiers; /* see era_modifiers(); NULL for none */
	Tally queue_slots;               /* of an era that is over */
	int32 milestones_since;          /* the versions from this one on have the same milestones */
	int32 loot_since;                /* and the same loot tables, in a game with jobs */
	const char *currency;
	int32 income_cap_seconds;
	const char *time_zone; /* of an era that is over, as is the next */
	const char *day_starts_at;
} Era;

typedef struct ScheduledVersion
{
	TimestampTz effective_at;
	const char *checksum;
} ScheduledVersion;

/* Zeroed, it says that the live rules have always held and always will. */
typedef struct OtherVersions
{
	List *eras;                   /* those that are over, oldest first */
	Tally past_energy;            /* the resources that refilled in any of them */
	bool timed_have_requirements; /* as in a ModifierIndex, for any of them */
	int32 rates_since;            /* of the live version, as is the next */
	int32 loot_since;
	int32 milestones_since;
	bool has_had_milestones; /* in any version up to the live one */
	List *scheduled;         /* the next few, soonest first */
} OtherVersions;

extern OtherVersions read_other_versions(Snapshot snapshot, int32 live, MemoryContext context);
extern Modifiers era_modifiers(const Era *era);
extern const Ruleset *other_rules(const char *checksum);
extern const Ruleset *borrow_rules(const char *checksum);

#endif
