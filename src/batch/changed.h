/*
 * changed.h
 *		What a call of a batch has changed, for a client that keeps a copy of its characters.
 */
#ifndef GR_CHANGED_H
#define GR_CHANGED_H

#include "engine/decide.h"

extern Jsonb *describe_changes(const Request *request);

#endif
