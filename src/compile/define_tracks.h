/*
 * define_tracks.h
 *		What the sheet of milestones has to be told.
 */
#ifndef GR_DEFINE_TRACKS_H
#define GR_DEFINE_TRACKS_H

#include "rules/ruleset.h"

/* Whether the library has an action or a metric of this name.  It is set as that is loaded. */
extern bool (*is_built_in)(CountKind kind, const char *name);

#endif
