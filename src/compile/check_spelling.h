/*
 * check_spelling.h
 *		Keys and labels of one sheet that differ only in case.
 */
#ifndef GR_CHECK_SPELLING_H
#define GR_CHECK_SPELLING_H

#include "compile/definition.h"

extern void check_spelling(Compiler *compiler, const SheetDef *sheet, const Rows *rows);

#endif
