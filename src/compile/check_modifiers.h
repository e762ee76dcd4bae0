/*
 * check_modifiers.h
 *		Modifiers that can never apply, and those that make a number too large.
 */
#ifndef GR_CHECK_MODIFIERS_H
#define GR_CHECK_MODIFIERS_H

#include "compile/compiler.h"

extern void check_subject(Compiler *compiler, const Ruleset *rules, const Modifier *modifier);
extern void check_modifiers(Compiler *compiler, const Ruleset *rules);
extern void check_modified_sizes(Compiler *compiler, const Ruleset *rules);

#endif
