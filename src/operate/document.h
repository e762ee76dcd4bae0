/*
 * document.h
 *		A character as one JSON document, which docs/character_data.md describes.
 *
 * Users keep these files.  A new member must be optional, and any other change
 * needs a new CHARACTER_FORMAT, with the old ones still read.
 */
#ifndef GR_DOCUMENT_H
#define GR_DOCUMENT_H

#include "engine/json_reader.h"
#include "store/entry.h"

#define CHARACTER_FORMAT 1

/*
 * The member that has the seal of all once keys.  The audit cannot tell that a key has
 * been altered if 0.2.0 wrote or pruned its entry.
 */
#define ONCE_SEAL_MEMBER "once_keys_seal"

/* export.c */
extern const char *const roll_kind_names[];
extern const char *const value_kind_names[];

/* import_member.c */
extern const char *record_key(JsonRecord *record, const char *key);
extern TimestampTz record_time(JsonRecord *record, const char *key);
extern Tally record_tally(JsonRecord *record, const char *key, int64 least, int64 most);
extern void read_members(JsonRecord *record, const Member *members, void *row, int64 last_seq);
extern int read_item_parts(JsonRecord *record, GameItem *item);

/* import_entry.c */
extern MemoryContext import_memory(void);
extern Entry *read_checkpoint_record(const JsonbValue *object);
extern Entry *read_entry_record(const JsonbValue *object);
extern bool read_continuation(const JsonbValue *object, Entry *entry);

/* import_journal.c */
typedef struct JournalImport JournalImport;

extern JournalImport *begin_journal_import(const Character *character);
extern void import_journal(JournalImport *journal, JsonRecord *part);
extern void end_journal_import(JournalImport *journal);

#endif
