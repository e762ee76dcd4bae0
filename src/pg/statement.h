/*
 * statement.h
 *		Refusing a statement that would not make its calls as they are written.
 */
#ifndef GR_STATEMENT_H
#define GR_STATEMENT_H

#include "nodes/parsenodes.h"

extern bool is_action_call(const Node *node);
extern void check_statement(Query *statement, bool being_planned);

#endif
