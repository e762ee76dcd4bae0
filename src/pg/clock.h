/*
 * clock.h
 *		The wall clock, or what game_rules.test_clock puts in its place.
 */
#ifndef GR_CLOCK_H
#define GR_CLOCK_H

#include "datatype/timestamp.h"

extern void define_test_clock(void);
extern TimestampTz read_clock(void);
extern bool parse_iso_time(const char *text, TimestampTz *time);

#endif
