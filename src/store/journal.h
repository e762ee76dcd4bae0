/*
 * journal.h
 *		The rows of game_rules_data.journal, and the checkpoints that precede them.
 */
#ifndef GR_JOURNAL_H
#define GR_JOURNAL_H

#include "store/entry.h"

extern void insert_entry(const Character *owner, const Entry *entry);
extern void write_character_and_entry(Character *owner, const Entry *entry);

/* Each returns NULL if there is no such entry. */
extern Entry *read_entry(const Character *owner, int64 seq);
extern Entry *read_request(const Character *owner, const char *request_id);
extern Entry *read_reversal(const Character *owner, int64 seq);

/* Going through a journal of any length, oldest first, with one page in memory. */
typedef struct JournalWalk
{
	const Character *owner;
	int64 seq; /* of the entry taken last */
	int64 last_seq;
	MemoryContext memory;
	List *page;
	int taken;
} JournalWalk;

extern JournalWalk walk_journal(const Character *owner, int64 seq, int64 last_seq);
extern Entry *next_entry(JournalWalk *walk);

extern List *read_checkpoints(const Character *owner);

#endif
