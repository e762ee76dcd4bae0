/*
 * bundles.h
 *		Reading amounts of resources from JSON.
 */
#ifndef GR_BUNDLES_H
#define GR_BUNDLES_H

#include "engine/json_reader.h"

extern Tally read_amounts(const Ruleset *rules, JsonRecord *record, const char *except);
extern Tally read_bundle(const Ruleset *rules, JsonRecord *record, const char *except);
extern Tally arg_amounts(const Call *call, const char *name);
extern Tally arg_bundle(const Call *call, const char *name);
extern Tally arg_nonempty_bundle(const Call *call, const char *name);
extern Jsonb *with_plain_amounts(const char *argument, Jsonb *json);

#endif
