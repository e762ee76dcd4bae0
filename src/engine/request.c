/*
 * request.c
 *		Telling a retry from a new request, and from a misused request id.
 *
 * An entry keeps a fingerprint of its call's arguments.  Characters' ids stay
 * out of it, so that erasing one leaves no trace.  They are compared through
 * the counterparty column instead: each member's entry names the next member,
 * and the same ring of the same size is the same set.
 *
 * A time such as now() + '30 days' is another in each try.  So an entry also notes the
 * times that it was given, and a retry is fingerprinted with those in place of its own.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/timestamp.h"

#include "engine/bundles.h"
#include "engine/exchange.h"
#include "engine/pipeline.h"
#include "pg/encoding.h"
#include "rules/digest.h"
#include "store/claims.h"
#include "store/journal.h"
#include "store/pack.h"
#include "store/parcels.h"
#include "store/uuids.h"

/* In an entry's notes, before an argument's name: the time that it was given, or infinity. */
#define TIME_NOTE "given:"

/* Room for a long transaction, a backend's own clock, and a change to or from summer time */
#define TIME_SLACK (2 * USECS_PER_HOUR)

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

static int
by_utf8(const ListCell *a, const ListCell *b)
{
	return strcmp(to_utf8(lfirst(a)), to_utf8(lfirst(b)));
}

/* Their order means nothing, and a retry may have another. */
static void
pack_ids(StringInfo out, List *ids)
{
	list_sort(ids, by_utf8);
	pack_count(out, list_length(ids));
	foreach_ptr(const char, id, ids)
		pack_text(out, id);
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
		case TEXTARRAYOID:
			pack_ids(out, arg_ids(call, name, MAX_CONSUMED));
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
			pack_json_argument(out, with_plain_amounts(name, arg_json(call, name)));
			break;
		default:
			elog(ERROR, "cannot fingerprint argument %s of type %u", name, type);
	}
}

/*
 * It is only ever compared with the one other call that used the same id, so 64
 * bits are plenty.  Journals hold these: the recipe must never change.
 */
static int64
fingerprint(const Call *call, const Action *action, int nplayers, const char *without)
{
	StringInfoData out;

	initStringInfo(&out);
	pack_count(&out, nplayers);
	for (int i = 0; i < call->nargs; i++)
	{
		const char *name = call->args[i].name;

		if (is_fingerprinted(call, action, name) && !same_text(name, without))
			pack_argument(&out, call, name, call->args[i].type);
	}
	return (int64) digest_of(out.data, out.len).words[0];
}

/* "protect" is false when it is left out, and is then no part of the request. */
static int64
request_fingerprint(const Call *call, const Action *action, int nplayers)
{
	return fingerprint(call, action, nplayers, optional_flag(call, "protect") ? NULL : "protect");
}

static void
note_times(Entry *entry, const Call *call)
{
	for (int i = 0; i < call->ndeclared; i++)
	{
		const char *name = call->declared[i].name;

		if (call->declared[i].type == TIMESTAMPTZOID)
			tally_put(&entry->notes, psprintf(TIME_NOTE "%s", name),
					  arg_given(call, name) ? arg_time(call, name) : DT_NOEND);
	}
}

/*
 * The time that an entry was given for this argument, or DT_NOBEGIN if that is lost.  Those
 * of 0.2.0 have no note, but each that took a time opened a parcel that expires then.
 */
static TimestampTz
first_time(const Player *player, const Entry *entry, const char *name)
{
	TimestampTz time = tally_get_or(&entry->notes, psprintf(TIME_NOTE "%s", name), DT_NOBEGIN);
	const Parcel *parcel = time == DT_NOBEGIN ? read_parcel(player->character, entry->seq) : NULL;

	return parcel ? parcel->expires_at : time;
}

/* Whether it may be the first time again, or as far from now as that was from then. */
static bool
is_same_time(const Call *call, const Entry *entry, TimestampTz first, TimestampTz again)
{
	int128 shift = (int128) again - first;
	int128 passed = (int128) call->now - entry->recorded_at;

	return shift >= -TIME_SLACK && shift <= Max(passed, 0) + TIME_SLACK;
}

/* Without its time, a parcel's fingerprint is of no use.  This compares what its entry shows. */
static bool
sent_the_same(const Call *call, const Entry *entry)
{
	bool is_gift = arg_given(call, "gift");
	JsonRecord goods = arg_record(call, is_gift ? "gift" : "goods");
	Tally resources = read_bundle(call->rules, &goods, TRADE_ITEMS_KEY);
	Tally sent = is_gift ? tally_after_prefix(&entry->notes, MINTED_NOTE) : entry->paid;
	const char *campaign = optional_text(call, "campaign");

	if (!is_gift)
	{
		List *items = arg_side(call, "goods").items;
		Tally left = {0};

		foreach_ptr(const ItemChange, change, entry->items)
			tally_put(&left, change->item_id, 1);
		foreach_ptr(const OfferedItem, offered, items)
			tally_put(&left, offered->item_id, tally_get(&left, offered->item_id) - 1);
		foreach_count(count, &left)
		{
			if (count->value != 0)
				return false;
		}
	}
	return tally_equal(&resources, &sent) &&
		   same_text(entry->reason,
					 arg_given(call, "reason") ? arg_text(call, "reason") : campaign) &&
		   tally_get(&entry->notes, CAMPAIGN_NOTE) == (campaign ? campaign_tag(campaign) : 0) &&
		   (!arg_given(call, "mode") || strcmp(entry->mode, arg_text(call, "mode")) == 0) &&
		   (entry->counterparty_seq != 0) == arg_given(call, "to_character_id");
}

static bool
same_arguments(const Player *player, const Action *action, int nplayers, const Entry *entry)
{
	Call first = *player->call;

	if (entry->fingerprint == request_fingerprint(&first, action, nplayers))
		return true;

	for (int i = 0; i < first.nargs; i++)
	{
		Argument *argument = &first.args[i];
		TimestampTz time;

		if (argument->type != TIMESTAMPTZOID)
			continue;
		time = first_time(player, entry, argument->name);
		if (time == DT_NOBEGIN)
			return sent_the_same(&first, entry);
		if (!is_same_time(&first, entry, time, DatumGetTimestampTz(argument->value)))
			return false;
		argument->value = TimestampTzGetDatum(time);
	}

	/* This also matches a "protect" that was passed as false to 0.2.0 or before, where it counted.
	 */
	return entry->fingerprint == fingerprint(&first, action, nplayers, NULL);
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

/* Nothing proves that a time which has moved is another request, so do not invite a second one. */
static void
refuse_reuse(const Player *player, const Entry *entry)
{
	const char *hint = "Give each new request an id of its own. A retry repeats every argument.";

	for (int i = 0; i < player->call->nargs; i++)
	{
		if (player->call->args[i].type == TIMESTAMPTZOID && is_action(entry, player->entry.action))
			hint = "If this is a retry, its first try was carried out: do not send it again.";
	}
	refuse(REASON_request_id_reused,
		   "character \"%s{character_id}\" has used request id \"%s{request_id}\" for another "
		   "call" DETAIL "That call was %s{action}, in journal entry %lld{seq}." HINT "%s",
		   player->id, entry->request_id, entry->action, (long long) entry->seq, hint);
}

/* A UUIDv7 tells when its request was made, and so whether its entry may be gone. */
static void
check_not_pruned(const Player *player, const char *request_id)
{
	TimestampTz made = uuid_time(request_id);

	if (made != DT_NOBEGIN && made < player->call->now - RETRY_DAYS * USECS_PER_DAY &&
		made <= requests_pruned_until(player->character))
		refuse(REASON_request_too_old,
			   "request id \"%s{request_id}\" is older than what has been pruned of character "
			   "\"%s{character_id}\"" DETAIL
			   "It was made at %s, and may have been carried out then." HINT
			   "Do not send it again. If the request is new, check the clock that made its id.",
			   request_id, player->id, timestamptz_to_str(made));
}

/*
 * If this call was made before, give each holder its old entry and return true.
 * Otherwise mark their new entries with the request.
 */
bool
replay_request(List *holders, const char *request_id, const Action *action, int nplayers)
{
	const Player *repeating = NULL;
	const Player *fresh = NULL;

	foreach_ptr(Player, player, holders)
	{
		const Entry *entry;

		if (player->character == NULL)
			continue;

		entry = read_request(player->character, request_id);
		if (entry == NULL)
		{
			check_not_pruned(player, request_id);
			player->entry.request_id = request_id;
			player->entry.fingerprint = fresh ? fresh->entry.fingerprint
											  : request_fingerprint(player->call, action, nplayers);
			note_times(&player->entry, player->call);
			fresh = player;
			continue;
		}

		if (strcmp(entry->action, player->entry.action) != 0 ||
			!same_arguments(player, action, nplayers, entry) || !same_counterparty(player, entry))
			refuse_reuse(player, entry);
		player->entry = *entry;
		repeating = player;
	}

	if (repeating != NULL && fresh != NULL)
		refuse_reuse(repeating, &repeating->entry);
	return repeating != NULL;
}
