/*
 * subscriber.h
 *		Keeping a logical replica as its publisher has it.
 */
#ifndef GR_SUBSCRIBER_H
#define GR_SUBSCRIBER_H

#include "utils/relcache.h"

extern void check_not_subscribed(Relation table);

#endif
