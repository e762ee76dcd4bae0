/*
 * time_zones.h
 *		Telling the names of time zones from whatever else PostgreSQL takes for one.
 */
#ifndef GR_TIME_ZONES_H
#define GR_TIME_ZONES_H

extern bool is_zone_name(const char *name);
extern const char *suggest_zone(const char *name);

#endif
