/*
 * signature.h
 *		How one of our functions is declared in SQL.
 */
#ifndef GR_SIGNATURE_H
#define GR_SIGNATURE_H

#include "access/tupdesc.h"

#include "engine/call.h"

typedef struct Signature
{
	Oid function;
	const char *name;
	const char *symbol;
	Oid result_type;
	TupleDesc columns; /* NULL unless the result is a named row type */
	int nargs;
	int nrequired; /* the first ones, which have no default */
	Declared arguments[MAX_CALL_ARGUMENTS];
	NullableDatum defaults[MAX_CALL_ARGUMENTS]; /* null for any that is no constant */
} Signature;

extern const Signature *find_signature(Oid function);

#endif
