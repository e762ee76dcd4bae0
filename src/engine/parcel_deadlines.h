/*
 * parcel_deadlines.h
 *		What the deadlines of its goods and its price have left of a parcel.
 */
#ifndef GR_PARCEL_DEADLINES_H
#define GR_PARCEL_DEADLINES_H

#include "engine/call.h"
#include "store/parcels.h"

extern Parcel as_returned(const Parcel *parcel, TimestampTz now);
extern TimestampTz parcel_deadline(const Ruleset *rules, const Parcel *parcel);
extern const Parcel *remains_of(const Call *call, const Parcel *stored);
extern const Parcel *parcel_now(const Call *call, const Parcel *stored);

static inline bool
is_empty_parcel(const Parcel *parcel)
{
	return parcel->resources.size == 0 && parcel->items == NULL;
}

#endif
