/*
 * left_out.h
 *		The defaults that tell an argument that was left out from a NULL.
 *
 * NULL is what a lookup that found nothing gives.  So an optional argument refuses it
 * if doing without would widen the call: pay more characters, drop a check or a limit.
 * Such an argument has the placeholder of its type for a default, which no caller could
 * mean.  SQL names one as @LEFT_OUT_INT@, which the build replaces.
 *
 * Routers pass these on to their shards, so they must never change.
 */
#ifndef GR_LEFT_OUT_H
#define GR_LEFT_OUT_H

#define LEFT_OUT_TEXT "<left out>"
#define LEFT_OUT_ARRAY "{<left out>}"
#define LEFT_OUT_JSON "-1111111111"
#define LEFT_OUT_INT "-1111111111"
#define LEFT_OUT_TIME "1111-11-11 00:00+00"

/* The last two, as values */
#define LEFT_OUT_INT_VALUE (-1111111111)
#define LEFT_OUT_TIME_VALUE ((date2j(1111, 11, 11) - POSTGRES_EPOCH_JDATE) * USECS_PER_DAY)

#endif
