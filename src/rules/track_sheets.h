/*
 * track_sheets.h
 *		Resources that count by themselves, and the milestones that make one a track.
 */
#ifndef GR_TRACK_SHEETS_H
#define GR_TRACK_SHEETS_H

#include "rules/offer_sheets.h"

/* The track of the character's own level, whose amount is that level */
#define OWN_LEVEL "level"

typedef struct Milestone
{
	Offer offer; /* what it requires and gives */
	const char *track;
	int32 level;
	const char *lane;
	int64 amount; /* never less than that of the row before */
	bool amount_is_null;
	bool automatic;
} Milestone;

/* Those of one track, in order of level */
typedef ROWS_OF(Milestone) Milestones;

/* What can be counted, in the order of count_prefixes */
typedef enum CountKind
{
	COUNT_ACTION,
	COUNT_SPENT,
	COUNT_GAINED,
	COUNT_METRIC,
	NUM_COUNT_KINDS
} CountKind;

/* One word of a resource's cell "counts" */
typedef struct Counting
{
	const char *name; /* of the action, the resource or the metric */
	const struct Resource *adds_to;
} Counting;

typedef struct TrackIndex
{
	Tally tracks;    /* every one, with 1 if it has an automatic row and else 0 */
	bool automatic;  /* some row is */
	Tally awaited;   /* the resources whose gain can allow an automatic row */
	bool awaits_any; /* something other than a gain can */

	bool counts;                                  /* some resource does */
	ROWS_OF(Counting) countings[NUM_COUNT_KINDS]; /* in order of name */
} TrackIndex;

#define TRACK_SHEETS(X) X(milestones, Milestones)

#endif
