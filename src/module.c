/*
 * module.c
 *		What happens when a backend loads the library.
 */
#include "postgres.h"

#include "fmgr.h"

PG_MODULE_MAGIC;
