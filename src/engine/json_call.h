/*
 * json_call.h
 *		Making a Call of a JSON object, as a batch or a plan has them.
 */
#ifndef GR_JSON_CALL_H
#define GR_JSON_CALL_H

#include "engine/action.h"
#include "engine/json_reader.h"
#include "engine/signature.h"

/* A function that takes a player's action */
typedef struct ActionFunction
{
	const Signature *signature;
	const Action *action;
} ActionFunction;

extern ActionFunction require_action_function(const char *name);
extern void read_json_call(Call *call, const Signature *signature, const JsonRecord *record);

#endif
