/*
 * member.c
 *		Comparing and copying a struct's members.
 */
#include "postgres.h"

#include "rules/member.h"

static const size_t sizes[] = {
	[MEMBER_TEXT] = sizeof(char *), [MEMBER_KEY] = sizeof(char *),
	[MEMBER_BOOL] = sizeof(bool),   [MEMBER_INT32] = sizeof(int32),
	[MEMBER_INT64] = sizeof(int64), [MEMBER_SEQ] = sizeof(int64),
	[MEMBER_TIME] = sizeof(int64),  [MEMBER_BYTES] = sizeof(void *),
	[MEMBER_TALLY] = sizeof(Tally), [MEMBER_BONUSES] = sizeof(Bonuses),
};

/* Either may be NULL. */
bool
same_text(const char *a, const char *b)
{
	return a == b || (a != NULL && b != NULL && strcmp(a, b) == 0);
}

static bool
same_bonuses(const Bonuses *a, const Bonuses *b)
{
	Tally in_a = {unconstify(Count *, &a->properties[0]), a->count, 0};
	Tally in_b = {unconstify(Count *, &b->properties[0]), b->count, 0};

	return tally_equal(&in_a, &in_b);
}

static bool
same_value(MemberType type, const void *a, const void *b)
{
	switch (type)
	{
		case MEMBER_TEXT:
		case MEMBER_KEY:
			return same_text(*(const char *const *) a, *(const char *const *) b);
		case MEMBER_TALLY:
			return tally_equal(a, b);
		case MEMBER_BONUSES:
			return same_bonuses(a, b);
		default:
			return memcmp(a, b, sizes[type]) == 0;
	}
}

bool
same_member(const Member *member, const void *a, const void *b)
{
	return same_value(member->type, &member_at(char, a, member), &member_at(char, b, member));
}

bool
is_empty_member(const Member *member, const void *record)
{
	static const Bonuses zeros; /* the largest of the types */

	return same_value(member->type, &member_at(char, record, member), &zeros);
}

/* The two share no tally afterwards. */
void
copy_member(const Member *member, void *to, const void *from)
{
	if (member->type == MEMBER_TALLY)
		member_at(Tally, to, member) = tally_copy(&member_at(Tally, from, member));
	else
		memcpy(&member_at(char, to, member), &member_at(char, from, member), sizes[member->type]);
}
