/*
 * base.h
 *		The first include of every file that needs no server.
 *
 * Such files use only what libpgcommon and libpgport offer (palloc and
 * StringInfo), so the unit tests and the fuzzer build them with -DFRONTEND.
 * They never raise an error: a function that can fail says so in its result.
 */
#ifndef GR_BASE_H
#define GR_BASE_H

#ifndef FRONTEND
#include "postgres.h"

#include "miscadmin.h"
#else
#include "postgres_fe.h"

#define CHECK_FOR_INTERRUPTS() ((void) 0)
#endif

#endif
