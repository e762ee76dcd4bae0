/*
 * audiences.h
 *		Whose odds a read is about, where that is no character.
 */
#ifndef GR_AUDIENCES_H
#define GR_AUDIENCES_H

#include "engine/call.h"
#include "rules/modifiers.h"

extern Audience public_audience(const Call *call);
extern Audience forecast_audience(const Call *call);

#endif
