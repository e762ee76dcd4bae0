/*
 * ruleset.h
 *		One version of the rules, compiled.
 *
 * Each struct mirrors a draft table, whose columns are described in
 * sql/extension/sheets.  References are resolved to pointers, which are NULL
 * only where the column is optional.  No row changes after compiling.
 */
#ifndef GR_RULESET_H
#define GR_RULESET_H

#include "rules/adventure_sheets.h"
#include "rules/endings.h"

/* Every sheet but the settings, with the type of its rows, in the order of linking. */
#define FOR_EACH_SHEET(X) ENGINE_SHEETS(X) ADVENTURE_SHEETS(X)
#define ENGINE_SHEETS(X)                                                                           \
	GAME_SHEETS(X)                                                                                 \
	LADDER_SHEETS(X)                                                                               \
	ITEM_SHEETS(X)                                                                                 \
	FORMULA_SHEETS(X)                                                                              \
	LOOT_SHEETS(X)                                                                                 \
	OFFER_SHEETS(X)                                                                                \
	TRACK_SHEETS(X)                                                                                \
	MODIFIER_SHEETS(X)

#define SHEET_MEMBER(name, rows) rows name;

typedef struct Ruleset
{
	const Settings *settings;
	const Resource *first_refilling; /* a list of those that refill */
	Tally resource_ends;             /* the ends_at of those that have one */
	bool has_lengths;                /* some resource has */
	Tally template_ends;             /* as resource_ends */
	Endings resource_endings;        /* the same two, by time */
	Endings template_endings;
	ModifierIndex modifier_index;
	TrackIndex track_index;
	ROWS_OF(Settings) settings_sheet;
	FOR_EACH_SHEET(SHEET_MEMBER)
} Ruleset;

static inline bool
has_tracks(const Ruleset *rules)
{
	return rules->milestones.count > 0 || rules->track_index.counts;
}

/* The moment at which everyone's is lost, or the largest one. */
static inline int64
resource_end(const Ruleset *rules, const char *key)
{
	return tally_get_or(&rules->resource_ends, key, PG_INT64_MAX);
}

/* The same for items.  It fetches no template. */
static inline int64
template_end(const Ruleset *rules, const char *key)
{
	return tally_get_or(&rules->template_ends, key, PG_INT64_MAX);
}

#endif
