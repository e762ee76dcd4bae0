/*
 * signature.c
 *		Reading a function's declaration from the catalogue, once in a connection.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "funcapi.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include "engine/signature.h"

/* The expressions, which are those of the last arguments. */
static List *
read_defaults(HeapTuple tuple)
{
	bool isnull;
	Datum defaults = SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_proargdefaults, &isnull);

	return isnull
			   ? NIL
			   : (List *) eval_const_expressions(NULL, stringToNode(TextDatumGetCString(defaults)));
}

static void
keep_argument(Signature *signature, int place, const char *name, Oid type, const Node *expression)
{
	const Const *value = (const Const *) expression;

	signature->arguments[place] = (Declared){pstrdup(name), type};
	signature->defaults[place].isnull = value == NULL || !IsA(value, Const) || value->constisnull;
	if (signature->defaults[place].isnull)
		return;
	signature->defaults[place].value =
		datumCopy(value->constvalue, value->constbyval, value->constlen);

	/* A flag has no value to spare for a placeholder, so any default but NULL counts as one. */
	signature->arguments[place].refuses_null =
		type == BOOLOID || is_left_out(type, value->constvalue);
}

static void
read_signature(Signature *signature, HeapTuple tuple)
{
	Form_pg_proc form = (Form_pg_proc) GETSTRUCT(tuple);
	List *defaults = read_defaults(tuple);
	MemoryContext caller;
	Oid *types;
	char **names;
	char *modes;
	bool isnull;

	/* Input arguments come first in every declaration. */
	(void) get_func_arg_info(tuple, &types, &names, &modes);
	if (form->pronargs > MAX_CALL_ARGUMENTS || (form->pronargs > 0 && names == NULL))
		elog(ERROR, "function %u has too many arguments, or unnamed ones", form->oid);

	caller = MemoryContextSwitchTo(TopMemoryContext);
	*signature = (Signature){
		form->oid,
		pstrdup(NameStr(form->proname)),
		TextDatumGetCString(SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_prosrc, &isnull)),
		form->prorettype,
		.nargs = form->pronargs,
		.nrequired = form->pronargs - list_length(defaults)};
	if (get_typtype(form->prorettype) == TYPTYPE_COMPOSITE)
		signature->columns = lookup_rowtype_tupdesc_copy(form->prorettype, -1);
	for (int i = 0; i < signature->nargs; i++)
		keep_argument(signature, i, names[i], types[i],
					  i < signature->nrequired ? NULL
											   : list_nth(defaults, i - signature->nrequired));
	MemoryContextSwitchTo(caller);
}

/* Only an update changes a declaration, and that needs a new library.  So this is never stale. */
const Signature *
find_signature(Oid function)
{
	static HTAB *signatures;
	Signature *kept;
	Signature read;
	HeapTuple tuple;

	if (signatures == NULL)
		signatures = hash_create("game_rules signatures", 16,
								 &(HASHCTL){.keysize = sizeof(Oid), .entrysize = sizeof(Signature)},
								 HASH_ELEM | HASH_BLOBS);
	kept = hash_search(signatures, &function, HASH_FIND, NULL);
	if (kept != NULL)
		return kept;

	tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	read_signature(&read, tuple);
	ReleaseSysCache(tuple);
	return memcpy(hash_search(signatures, &function, HASH_ENTER, NULL), &read, sizeof(read));
}
