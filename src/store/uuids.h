/*
 * uuids.h
 *		Ids that are UUIDs.
 */
#ifndef GR_UUIDS_H
#define GR_UUIDS_H

#include "datatype/timestamp.h"
#include "utils/uuid.h"

extern bool parse_uuid(const char *id, pg_uuid_t *uuid);
extern char *format_uuid(const uint8 *bytes);
extern TimestampTz uuid_time(const char *id);
extern int64 request_key(const char *character_id, const pg_uuid_t *request);

#endif
