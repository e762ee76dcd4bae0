/*
 * time_zones.c
 *		Telling the names of time zones from whatever else PostgreSQL takes for one.
 *
 * pg_tzset() reads a name that it does not know as a POSIX rule, which is any
 * letters and then the hours *west* of Greenwich.  So it takes Nonsense5, and
 * puts UTC+9 eighteen hours from where people mean it.
 */
#include "postgres.h"

#include "nodes/pg_list.h"
#include "pgtime.h"
#include "utils/formatting.h"
#include "utils/varlena.h"

#include "pg/time_zones.h"

#define MAX_HOURS_WEST 12
#define MAX_HOURS_EAST 14

/* The names that pg_timezone_names has.  This reads every zone's file, and so is slow. */
static List *
zone_names(void)
{
	pg_tzenum *zones = pg_tzenumerate_start();
	List *names = NIL;
	pg_tz *zone;

	while ((zone = pg_tzenumerate_next(zones)) != NULL)
		names = lappend(names, pstrdup(pg_get_timezone_name(zone)));
	pg_tzenumerate_end(zones);
	return names;
}

bool
is_zone_name(const char *name)
{
	pg_tz *zone = pg_tzset(name);
	List *names;
	ListCell *cell;

	/* These two files stand for whichever zone a server was set up with. */
	if (zone == NULL || !pg_tz_acceptable(zone) || pg_strcasecmp(name, "localtime") == 0 ||
		pg_strcasecmp(name, "posixrules") == 0)
		return false;

	/* A rule cannot do without its hours. */
	if (strpbrk(name, "0123456789") == NULL)
		return true;

	names = zone_names();
	foreach(cell, names)
	{
		if (pg_strcasecmp(lfirst(cell), name) == 0)
			return true;
	}
	return false;
}

/* The edits between two names, whatever their case. */
static int
distance(const char *a, const char *b)
{
	return varstr_levenshtein(asc_tolower(a, strlen(a)), (int) strlen(a), asc_tolower(b, strlen(b)),
							  (int) strlen(b), 1, 1, 1, true);
}

/* The zone whose name, or whose city, is most like this one; NULL if none comes close. */
static const char *
nearest_zone(const char *name)
{
	List *names = zone_names();
	const char *nearest = NULL;
	int least = (int) strlen(name) / 4;
	ListCell *cell;

	foreach(cell, names)
	{
		const char *zone = lfirst(cell);
		const char *city = strrchr(zone, '/');
		int edits;

		/* A real name has a capital.  Some systems keep other files under "posix" or "build". */
		if (city == NULL || zone[0] < 'A' || zone[0] > 'Z')
			continue;
		edits = distance(name, strchr(name, '/') != NULL ? zone : city + 1);
		if (edits < least || (edits == least && (nearest == NULL || strcmp(zone, nearest) < 0)))
		{
			least = edits;
			nearest = zone;
		}
	}
	return nearest;
}

/* What to write instead of a name that is no zone's. */
const char *
suggest_zone(const char *name)
{
	const char *offset = strpbrk(name, "+-");
	char *end = NULL;
	long hours = offset != NULL ? strtol(offset, &end, 10) : 0;
	const char *nearest;

	if (hours != 0 && hours >= -MAX_HOURS_WEST && hours <= MAX_HOURS_EAST &&
		(*end == '\0' || strcmp(end, ":00") == 0))
		return psprintf(
			"write a city's zone, or Etc/GMT%+ld for a clock that is always %ld:00 %s UTC", -hours,
			labs(hours), hours > 0 ? "ahead of" : "behind");

	nearest = strlen(name) <= TZ_STRLEN_MAX ? nearest_zone(name) : NULL;
	return psprintf("write one of pg_timezone_names, such as %s",
					nearest != NULL ? nearest : "America/New_York");
}
