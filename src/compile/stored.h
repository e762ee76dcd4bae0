/*
 * stored.h
 *		Reading the tables that all calls share.  For src/compile alone.
 */
#ifndef GR_STORED_H
#define GR_STORED_H

#include "datatype/timestamp.h"
#include "utils/jsonb.h"
#include "utils/snapshot.h"

extern Snapshot register_newest_snapshot(void);
extern uint64 select_stored(const char *sql, Snapshot snapshot, int32 version, TimestampTz time);
extern Datum stored_cell(uint64 row, int column);

extern Jsonb *read_stored_document(const char *checksum);
extern Jsonb *read_stored_part(const char *checksum, const char *sheet, const char *key);

#endif
