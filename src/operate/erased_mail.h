/*
 * erased_mail.h
 *		Leaving an erased character's mail with those who could claim it.
 */
#ifndef GR_ERASED_MAIL_H
#define GR_ERASED_MAIL_H

#include "engine/call.h"
#include "store/characters.h"

extern Character *lock_with_addressees(const char *id, TimestampTz now);
extern bool leave_mail(const Call *call, const Character *sender);

#endif
