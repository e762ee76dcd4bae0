/*
 * journal.h
 *		The rows of game_rules_data.journal, and the checkpoints that precede them.
 */
#ifndef GR_JOURNAL_H
#define GR_JOURNAL_H

#include "store/entry.h"

extern void insert_entry(const Character *owner, const Entry *entry);

/* Each returns NULL if there is no such entry. */
extern Entry *read_entry(const Character *owner, int64 seq);
extern Entry *read_request(const Character *owner, const char *request_id);
extern Entry *read_reversal(const Character *owner, int64 seq);

extern List *read_entries_after(const Character *owner, int64 seq, int count);
extern List *read_checkpoints(const Character *owner);

#endif
