/*
 * version.h
 *		Refusing to work unless the library and the database's SQL are of one version.
 */
#ifndef GR_VERSION_H
#define GR_VERSION_H

#include "utils/reltrigger.h"

extern void check_version(void);
extern bool has_only_version_trigger(const TriggerDesc *triggers);

#endif
