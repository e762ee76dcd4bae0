/*
 * journal.h
 *		The rows of game_rules_data.journal, and the checkpoints that precede them.
 */
#ifndef GR_JOURNAL_H
#define GR_JOURNAL_H

#include "store/entry.h"

extern Table journal_table;
extern Table checkpoint_table;

/*
 * In the notes of an entry with a counterparty: the other's entry was written here
 * too.  An export leaves it out, since it takes one side alone.  Its value is stored.
 */
#define WITNESSED "both"

/* An erasure that blanks the counterparty removes the note.  0.2.0 wrote a 1, and left it. */
#define UNTIL_ERASED 2

/*
 * In a checkpoint's notes: the time of the last entry that it stands for, and the latest time
 * in any of their request ids that came from a clock which was ahead.  These keys are stored.
 */
#define PRUNED_UNTIL "pruned_until"
#define REQUESTED_UNTIL "requested_until"

extern void insert_entry(const Character *owner, Entry *entry);
extern void redate_entries(const Character *owner, TimestampTz time);
extern void restore_entry(Table *table, const Character *owner, Entry *entry);

/* Each returns NULL if there is no such entry. */
extern Entry *read_entry(const Character *owner, int64 seq);
extern Entry *read_request(const Character *owner, const char *request_id);
extern Entry *read_reversal(const Character *owner, int64 seq);

/* Going through a journal of any length, oldest first, with one page in memory. */
extern Walk walk_journal(const Character *owner, int64 seq, int64 last_seq);
extern Entry *next_entry(Walk *walk);

extern List *read_checkpoints(const Character *owner);
extern bool has_entry_with(const Character *owner, const char *counterparty, const char *action,
						   int64 after);
extern TimestampTz requests_pruned_until(const Character *owner);
extern bool is_folded(const Character *owner, int64 seq);
extern int64 replace_with_checkpoints(const Character *owner, List *checkpoints, int64 seq);

extern void lock_old_entries(void);
extern int64 blank_mentions(const char *character_id);

#endif
