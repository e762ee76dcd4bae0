/*
 * member.h
 *		Describing a struct's members, so that the code that handles all of them is written once.
 *
 * Comparing and copying are here.  The store's columns, packed entries and JSON go
 * by the same descriptions.
 */
#ifndef GR_MEMBER_H
#define GR_MEMBER_H

#include "rules/bonuses.h"

/* An imported count stays so far from overflow that nothing needs to check it. */
#define MAX_IMPORTED_COUNT (PG_INT64_MAX / 2)

typedef enum MemberType
{
	MEMBER_TEXT,    /* const char *, or NULL */
	MEMBER_KEY,     /* the same, for a key of the rules */
	MEMBER_BOOL,    /* bool */
	MEMBER_INT32,   /* int32 */
	MEMBER_INT64,   /* int64 */
	MEMBER_SEQ,     /* int64: an entry of the character's journal */
	MEMBER_TIME,    /* TimestampTz */
	MEMBER_BYTES,   /* const bytea *, or NULL; the same only as the same pointer */
	MEMBER_TALLY,   /* Tally */
	MEMBER_BONUSES, /* Bonuses */
} MemberType;

typedef struct Member
{
	const char *name; /* of its column, and in JSON */
	size_t offset;
	int64 min; /* what an import accepts: a number, each of a tally's, or a text's bytes */
	int64 max;
	MemberType type;
	int part;      /* a bit, by which callers choose among the members */
	bool optional; /* zero or NULL is allowed, and is a null in its column */
	bool json;     /* a text that holds an object, and appears as that in JSON */
	bool sparse;   /* an item's JSON leaves it out while it is empty */
} Member;

/* The last arguments are the type, and any further members of the Member. */
#define MEMBER_AS(column, record, member, ...)                                                     \
	{                                                                                              \
		.name = (column), .offset = offsetof(record, member), .type = __VA_ARGS__                  \
	}
#define MEMBER_OF(record, member, ...) MEMBER_AS(#member, record, member, __VA_ARGS__)

/* A list of them ends with an empty one. */
#define foreach_member(member, list)                                                               \
	for (const Member *(member) = (list); (member)->name != NULL; (member)++)

#define member_at(type, record, member)                                                            \
	(*(__typeof__(type) *) ((char *) (record) + (member)->offset))

extern bool same_text(const char *a, const char *b);
extern bool same_member(const Member *member, const void *a, const void *b);
extern bool is_empty_member(const Member *member, const void *record);
extern void copy_member(const Member *member, void *to, const void *from);

#endif
