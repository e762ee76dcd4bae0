/*
 * compile.h
 *		Turning a rules document into a Ruleset, and finding what is wrong with it.
 */
#ifndef GR_COMPILE_H
#define GR_COMPILE_H

#include "utils/jsonb.h"

#include "compile/compiler.h"

#define RULES_FORMAT 1

extern const Ruleset *compile_rules(Jsonb *document);
extern Compiler compile_document(Jsonb *document, bool publishing);
extern void check_sheets(Compiler *compiler);

/* The stages of those, for compiling a part of the rules */
extern const struct SheetDef *sheet_definition(SheetId sheet);
extern JsonbContainer *open_document(Jsonb *document);
extern void read_sheets(Compiler *compiler, JsonbContainer *content, const bool *chosen);
extern void link_sheets(Compiler *compiler, const bool *chosen);
extern void require_usable(const Compiler *compiler);

#endif
