/*
 * batch.c
 *		run_batch(): many actions in one statement, each of which may be refused alone.
 *
 * A batch reads all its calls, locks their characters, and reads the clock and the rules.  Then
 * each call is decided and saved as a plain function's is, before the next one begins.  So a
 * call finds what the earlier ones did in the tables, and a refused one leaves only memory, which
 * is freed after each.
 *
 * The function runs as its caller, whose right to each action it has to check.  It then becomes
 * its owner, as the actions' own functions do.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "batch/changed.h"
#include "batch/locks.h"
#include "engine/json_call.h"
#include "engine/json_reader.h"
#include "engine/pipeline.h"
#include "pg/catch.h"
#include "pg/json.h"

typedef struct Batch
{
	Call *call; /* of run_batch() itself, which has the clock and the rules */
	MemoryContext memory;
	MemoryContext call_memory;
	List *permitted; /* of ActionFunction: those that the caller is known to have the right to */
	List *character_ids;
	Locks locks;
} Batch;

typedef struct BatchCall
{
	Batch *batch;
	const JsonbValue *object;
	const ActionFunction *function;
	Call call;
	Jsonb *error;

	/* In the batch's call_memory */
	Request request;
	Jsonb *changed;
} BatchCall;

static const ActionFunction *
permitted_function(Batch *batch, const char *name)
{
	ActionFunction found;

	foreach_ptr(const ActionFunction, known, batch->permitted)
	{
		if (strcmp(known->signature->name, name) == 0)
			return known;
	}

	found = require_action_function(name);
	if (!DatumGetBool(DirectFunctionCall2(has_function_privilege_id,
										  ObjectIdGetDatum(found.signature->function),
										  CStringGetTextDatum("EXECUTE"))))
		refuse(REASON_not_permitted,
			   "permission denied for function %s{function}" HINT
			   "A call in a batch needs the same right as the function itself.",
			   name);
	batch->permitted =
		lappend(batch->permitted, memcpy(palloc(sizeof(found)), &found, sizeof(found)));
	return llast(batch->permitted);
}

/* Keep the call's arguments and the ids of its characters.  Players are too large to keep. */
static void
read_call(void *argument)
{
	BatchCall *one = argument;
	Batch *batch = one->batch;
	JsonRecord record = open_record(one->object, "a call");
	Request request;

	one->function = permitted_function(batch, record_text(&record, "call"));
	read_json_call(&one->call, one->function->signature, &record);

	MemoryContextSwitchTo(batch->call_memory);
	request = open_request(&one->call, one->function->action);
	(void) arg_id(&one->call, "request_id");
	MemoryContextSwitchTo(batch->memory);
	foreach_ptr(const Player, player, request.players)
		batch->character_ids = lappend(batch->character_ids, pstrdup(player->id));
}

/* All of a call that can refuse it.  The once keys come last, since they are written. */
static void
decide_call(void *argument)
{
	BatchCall *one = argument;
	const Batch *batch = one->batch;

	one->call.now = batch->call->now;
	one->call.world = batch->call->world;
	one->call.rules = batch->call->rules;
	one->request = open_request(&one->call, one->function->action);
	load_players(&batch->locks, one->request.players);
	decide_request(&one->request);
	one->changed = describe_changes(&one->request);
	take_keys_soon(&batch->locks, one->request.players);
}

/* Returns false if the call is refused, or has been. */
static bool
try_stage(void (*stage)(void *), BatchCall *one)
{
	const Refusal *refusal = one->error ? NULL : catch_refusal(stage, one);

	if (refusal != NULL)
		one->error = text_to_jsonb(refusal_as_json(refusal));
	return one->error == NULL;
}

static Jsonb *
result_to_jsonb(const Request *request, TupleDesc columns)
{
	Json json = {0};

	if (request->action->party)
		json_open_array(&json, NULL);
	foreach_ptr(const Player, player, request->holders)
	{
		Row row;

		if (result_row(request, player, columns, &row))
			json_row(&json, NULL, &row, columns);
	}
	if (request->action->party)
		json_close_array(&json);
	return json_finish(&json);
}

static void
run_call(BatchCall *one, int number)
{
	Row row = {0};

	put_int(&row, number);
	if (try_stage(decide_call, one))
	{
		save_request(&one->request);
		put_json(&row, result_to_jsonb(&one->request, one->function->signature->columns));
		put_json(&row, one->changed);
	}
	else
	{
		put_null(&row);
		put_null(&row);
		put_json(&row, one->error);
	}
	return_row(one->batch->call, &row);
}

static Oid
owner_of(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	Oid owner;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	owner = ((Form_pg_proc) GETSTRUCT(tuple))->proowner;
	ReleaseSysCache(tuple);
	return owner;
}

static void
run_batch(Call *call)
{
	List *objects = json_elements(json_root(arg_document(call, "calls")), "calls", MAX_BATCH);
	BatchCall *calls = palloc0(list_length(objects) * sizeof(BatchCall));
	Batch batch = {
		call, CurrentMemoryContext,
		AllocSetContextCreate(CurrentMemoryContext, "game_rules call", ALLOCSET_DEFAULT_SIZES)};
	Oid caller;
	int security;

	for (int i = 0; i < list_length(objects); i++)
	{
		calls[i].batch = &batch;
		calls[i].object = list_nth(objects, i);
		(void) try_stage(read_call, &calls[i]);
		MemoryContextReset(batch.call_memory);
	}

	/* After an error, the end of the transaction or subtransaction restores the user. */
	GetUserIdAndSecContext(&caller, &security);
	SetUserIdAndSecContext(owner_of(((SqlCall *) call)->fcinfo->flinfo->fn_oid),
						   security | SECURITY_LOCAL_USERID_CHANGE);

	batch.locks = lock_characters(batch.character_ids);
	call_read_world(call);
	require_initialized(call);
	for (int i = 0; i < list_length(objects); i++)
	{
		MemoryContextSwitchTo(batch.call_memory);
		run_call(&calls[i], i + 1);
		MemoryContextSwitchTo(batch.memory);
		MemoryContextReset(batch.call_memory);
	}
	SetUserIdAndSecContext(caller, security);
}
SQL_BARE_FUNCTION(run_batch);
