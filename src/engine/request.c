/*
 * request.c
 *		Telling a retry from a new request, and from a misused request id.
 *
 * An entry keeps a fingerprint of its call's arguments.  Characters' ids stay
 * out of it, so that erasing one leaves no trace.  They are compared through
 * the counterparty column instead: each member's entry names the next member,
 * and the same ring of the same size is the same set.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"

#include "engine/pipeline.h"
#include "rules/digest.h"
#include "store/journal.h"
#include "store/pack.h"

/* An intent stands for the steps, which a retry may have computed from newer state. */
static bool
is_fingerprinted(const Call *call, const Action *action, const char *name)
{
	if (strcmp(name, "steps") == 0)
		return !arg_given(call, "intent");
	return strcmp(name, "character_id") != 0 && strcmp(name, "character_ids") != 0 &&
		   strcmp(name, "request_id") != 0 &&
		   (action->other == NULL || strcmp(name, action->other) != 0);
}

/* jsonb has put the keys in order, but keeps 5 and 5.0 apart. */
static void
pack_json_argument(StringInfo out, Jsonb *json)
{
	JsonbIterator *iterator = JsonbIteratorInit(&json->root);
	JsonbIteratorToken token;
	JsonbValue value;

	while ((token = JsonbIteratorNext(&iterator, &value, false)) != WJB_DONE)
	{
		CHECK_FOR_INTERRUPTS();
		if (token == WJB_BEGIN_ARRAY || token == WJB_BEGIN_OBJECT)
			pack_text(out, token == WJB_BEGIN_ARRAY ? "[" : "{");
		else if (token == WJB_END_ARRAY || token == WJB_END_OBJECT)
			pack_text(out, "end");
		else if (value.type == jbvString)
		{
			pack_text(out, "text");
			pack_text(out, pnstrdup(value.val.string.val, value.val.string.len));
		}
		else if (value.type == jbvNumeric)
			pack_text(out, numeric_normalize(value.val.numeric));
		else if (value.type == jbvBool)
			pack_text(out, value.val.boolean ? "true" : "false");
		else
			pack_text(out, "null");

		/* A few bytes such as 1e100000 can stand for a very long number. */
		check_quota(out->len, (int64) 4 * MAX_ARGUMENT_BYTES, "bytes of arguments, written out");
	}
}

/* Nothing here may depend on a setting, the platform or the database's encoding. */
static void
pack_argument(StringInfo out, const Call *call, const char *name, Oid type)
{
	pack_text(out, name);
	switch (type)
	{
		case TEXTOID:
			pack_text(out, arg_text(call, name));
			break;
		case BOOLOID:
			pack_int(out, optional_flag(call, name));
			break;
		case INT4OID:
		case INT8OID:
			pack_int(out, arg_int(call, name));
			break;
		case TIMESTAMPTZOID:
			pack_int(out, arg_time(call, name));
			break;
		case NUMERICOID:
			pack_text(out, numeric_normalize(DatumGetNumeric(arg_datum(call, name, type))));
			break;
		case JSONBOID:
			pack_json_argument(out, arg_json(call, name));
			break;
		default:
			elog(ERROR, "cannot fingerprint argument %s of type %u", name, type);
	}
}

/*
 * It is only ever compared with the one other call that used the same id, so 64
 * bits are plenty.  Journals hold these: the recipe must never change.
 */
int64
request_fingerprint(const Call *call, const Action *action, int nplayers)
{
	StringInfoData out;

	initStringInfo(&out);
	pack_count(&out, nplayers);
	for (int i = 0; i < call->nargs; i++)
	{
		if (is_fingerprinted(call, action, call->args[i].name))
			pack_argument(&out, call, call->args[i].name, call->args[i].type);
	}
	return (int64) digest_of(out.data, out.len).words[0];
}

/* An erased counterparty's name is gone; it matches any that does not exist. */
static bool
same_counterparty(const Player *player, const Entry *entry)
{
	if (player->next == player)
		return true;
	if (entry->counterparty == NULL)
		return player->next->character == NULL;
	return strcmp(entry->counterparty, player->next->id) == 0;
}

static void
refuse_reuse(const Player *player, const Entry *entry)
{
	refuse(REASON_request_id_reused,
		   "character \"%s{character_id}\" has used request id \"%s{request_id}\" for another "
		   "call" DETAIL "That call was %s{action}, in journal entry %lld{seq}." HINT
		   "Give each new request an id of its own. A retry repeats every argument.",
		   player->id, entry->request_id, entry->action, (long long) entry->seq);
}

/*
 * If this call was made before, give each holder its old entry and return true.
 * Otherwise mark their new entries with the request.
 */
bool
replay_request(List *holders, const char *request_id, int64 fingerprint)
{
	const Player *repeating = NULL;
	bool any_new = false;

	foreach_ptr(Player, player, holders)
	{
		const Entry *entry;

		if (player->character == NULL)
			continue;

		entry = read_request(player->character, request_id);
		if (entry == NULL)
		{
			player->entry.request_id = request_id;
			player->entry.fingerprint = fingerprint;
			any_new = true;
			continue;
		}

		if (strcmp(entry->action, player->entry.action) != 0 || entry->fingerprint != fingerprint ||
			!same_counterparty(player, entry))
			refuse_reuse(player, entry);
		player->entry = *entry;
		repeating = player;
	}

	if (repeating != NULL && any_new)
		refuse_reuse(repeating, &repeating->entry);
	return repeating != NULL;
}
