/*
 * item_json.c
 *		Items, and the members of any stored struct, as JSON.
 */
#include "postgres.h"

#include "store/item_json.h"

static void
json_bonuses(Json *json, const char *key, const Bonuses *bonuses)
{
	json_open_array(json, key);
	for (int i = 0; i < bonuses->count; i++)
	{
		json_open_object(json, NULL);
		json_text(json, "property", bonuses->properties[i].key);
		json_int(json, "value", bonuses->properties[i].value);
		json_close_object(json);
	}
	json_close_array(json);
}

Jsonb *
bonuses_to_jsonb(const Bonuses *bonuses)
{
	Json json = {0};

	json_bonuses(&json, NULL, bonuses);
	return json_finish(&json);
}

void
json_member(Json *json, const Member *member, const void *record)
{
	switch (member->type)
	{
		case MEMBER_TEXT:
		case MEMBER_KEY:
			if (member->json && !is_empty_member(member, record))
				json_jsonb(json, member->name, text_to_jsonb(member_at(char *, record, member)));
			else
				json_text(json, member->name, member_at(char *, record, member));
			break;
		case MEMBER_BOOL:
			json_bool(json, member->name, member_at(bool, record, member));
			break;
		case MEMBER_INT32:
			json_int(json, member->name, member_at(int32, record, member));
			break;
		case MEMBER_INT64:
		case MEMBER_SEQ:
			json_int(json, member->name, member_at(int64, record, member));
			break;
		case MEMBER_TIME:
			json_time(json, member->name, member_at(TimestampTz, record, member));
			break;
		case MEMBER_TALLY:
			json_tally(json, member->name, &member_at(Tally, record, member));
			break;
		case MEMBER_BONUSES:
			json_bonuses(json, member->name, &member_at(Bonuses, record, member));
			break;
		case MEMBER_BYTES:
			elog(ERROR, "member %s has no form in JSON", member->name);
	}
}

/* The given ITEM_* parts of an item, less the sparse ones that are empty; a null for NULL. */
void
json_item(Json *json, const char *key, const GameItem *item, int parts)
{
	if (item == NULL)
	{
		json_text(json, key, NULL);
		return;
	}

	json_open_object(json, key);
	foreach_member(member, item_members)
	{
		if ((member->part & parts) && !(member->sparse && is_empty_member(member, item)))
			json_member(json, member, item);
	}
	if (parts & WITH_ITEM_SEQ)
		json_int(json, "seq", item->seq);
	json_close_object(json);
}
