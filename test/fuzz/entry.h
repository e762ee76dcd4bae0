/*
 * entry.h
 *		What each fuzzer defines.
 */
#ifndef GR_FUZZ_ENTRY_H
#define GR_FUZZ_ENTRY_H

#include "rules/base.h"

/* Returns the property that the input breaks, or NULL. */
extern const char *try_input(const char *data, int size);

#endif
