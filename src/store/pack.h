/*
 * pack.h
 *		The compact encoding of tallies, bonus properties and journal entries.
 */
#ifndef GR_PACK_H
#define GR_PACK_H

#include "lib/stringinfo.h"

#include "rules/item.h"

/* These numbers are stored. */
typedef enum PackFormat
{
	PACK_PLAIN = 1, /* quick to read, for what every action loads */
	PACK_SHORT = 2  /* for what piles up */
} PackFormat;

/* What is unpacked may point into the packed value, which must outlive it. */
typedef struct Unpacker
{
	const char *next;
	const char *end;
	PackFormat format;
} Unpacker;

extern void pack_begin(StringInfo out, PackFormat format);
extern bytea *pack_end(StringInfo out);
extern void pack_count(StringInfo out, uint64 count);
extern void pack_int(StringInfo out, int64 number);
extern void pack_text(StringInfo out, const char *text);
extern void pack_tally(StringInfo out, const Tally *tally);
extern void pack_item_parts(StringInfo out, const GameItem *item, int parts);

extern Unpacker unpack_begin(const bytea *packed);
extern void unpack_check(bool holds);
extern uint64 unpack_count(Unpacker *in, uint64 most);
extern int unpack_length(Unpacker *in);
extern int64 unpack_int(Unpacker *in);
extern const uint8 *unpack_bytes(Unpacker *in, size_t count);
extern const char *unpack_text(Unpacker *in);
extern Tally unpack_tally(Unpacker *in);
extern GameItem *unpack_item_parts(Unpacker *in, const char *id, int parts);

/* Whole column values, where NULL stands for an empty one */
extern bytea *tally_to_column(const Tally *tally);
extern Tally tally_from_column(const bytea *packed);
extern bytea *bonuses_to_column(const Bonuses *bonuses);
extern Bonuses bonuses_from_column(const bytea *packed);

#endif
