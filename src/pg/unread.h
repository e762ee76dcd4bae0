/*
 * unread.h
 *		Finding the WITH queries whose rows a statement never asks for.
 */
#ifndef GR_UNREAD_H
#define GR_UNREAD_H

#include "nodes/parsenodes.h"

extern bool exists_drops_select_list(const Query *query);
extern List *unread_with_queries(Query *statement);

#endif
