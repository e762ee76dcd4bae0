/*
 * ledger.h
 *		What a character's journal adds up to, and what else follows from it.
 */
#ifndef GR_LEDGER_H
#define GR_LEDGER_H

#include "operate/payouts.h"
#include "rules/ruleset.h"
#include "store/entry.h"

/* In a checkpoint's notes, the time of the character's first entry */
#define PRUNED_SINCE "pruned_since"

typedef struct ModeLedger
{
	const char *mode;
	Tally books[NUM_BOOKS]; /* but for the records; of the counters, only any that are journalled */
	struct names_hash *items;
	Payouts payouts; /* of the entries that used once keys */

	/* Bounds on the other counters.  One that is absent is no bound. */
	Tally least;
	Tally most;
} ModeLedger;

typedef struct Ledger
{
	const Character *owner;
	int64 seq;        /* of the last entry added */
	int64 folded_seq; /* of the last that the checkpoints stand for */
	Tally records;
	List *modes;
	List *faults; /* messages about entries that do not follow from those before */

	/*
	 * The checkpoints of 0.1.0 hold only sums.  After one of those the ledger is
	 * partial: a zero among the draws or in an item's counts then means "unknown",
	 * and folded_claims is a lower bound.
	 */
	bool partial;
	bool knows_frozen;
	bool frozen;
	const char *active_mode; /* NULL until the first switch */
	int64 folded_claims;
	Tally claims;          /* the campaign_tag() of each later claim by seq_key(), or zero */
	Tally reversed;        /* by seq_key() */
	Tally prices_returned; /* the sum of prices_returned_by() */
	TimestampTz last_at;   /* of the last entry added; DT_NOEND if that is unknown */

	/* As the notes PRUNED_SINCE, PRUNED_UNTIL and REQUESTED_UNTIL would be, or zero */
	TimestampTz pruned_since;
	TimestampTz pruned_until;
	TimestampTz requested_until;

	/* Private to ledger.c */
	MemoryContext memory;
	struct names_hash *strings;
} Ledger;

/* add_up.c */
extern Ledger *add_up_journal(const Character *character);
extern Ledger *add_up_old_entries(const Character *character, int64 last_seq, TimestampTz now);

/* ledger.c */
extern Ledger *new_ledger(const Character *character);
extern ModeLedger *ledger_mode(Ledger *ledger, const char *mode);
extern GameItem *ledger_item(const ModeLedger *mode, const char *item_id);
extern List *ledger_items(const ModeLedger *mode);
extern void ledger_put(Ledger *ledger, Tally *tally, const char *key, int64 value);
extern const char *total_of(Metric metric);
extern void set_bounds(Ledger *ledger, ModeLedger *mode, const char *key, int64 least, int64 most);
extern void apply_movements(Ledger *ledger, ModeLedger *mode, const Entry *entry);
extern void note_fault(Ledger *ledger, const Entry *entry, const char *fault, const char *key);

/* The subject of an item's draws is this, and its arrival number. */
#define ITEM_SUBJECT "item:"

/* derived.c */
extern void derive_from_entry(Ledger *ledger, ModeLedger *mode, const Entry *entry);

/* bounds.c */
extern void add_to_bounds(Ledger *ledger, ModeLedger *mode, const char *key, int64 least,
						  int64 most);
extern void bound_counters(Ledger *ledger, ModeLedger *mode, const Entry *entry);
extern void close_bounds(Ledger *ledger, ModeLedger *mode);

/* links.c */
extern void check_links(Ledger *ledger, const Entry *entry);

/* checkpoints.c */
extern List *make_checkpoints(const Ledger *ledger);
extern void apply_checkpoints(Ledger *ledger, List *checkpoints);

static inline const char *
seq_key(int64 seq)
{
	return psprintf(INT64_FORMAT, seq);
}

/* An enhancement's purpose may go on to name a method. */
static inline bool
is_roll_for(const Roll *roll, const char *purpose)
{
	const char *rest = after_prefix(roll->purpose, purpose);

	return rest != NULL && (*rest == '\0' || *rest == '/');
}

#endif
