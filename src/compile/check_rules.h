/*
 * check_rules.h
 *		Finding what stands in the way of a publish.
 */
#ifndef GR_CHECK_RULES_H
#define GR_CHECK_RULES_H

#include "utils/jsonb.h"

#include "compile/compiler.h"

extern Compiler check_rules(Jsonb *document, const List *published, const List *meanwhile,
							const List *replaced);

#endif
