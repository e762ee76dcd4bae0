/*
 * check_loops.h
 *		Reporting ways to buy, craft, roll and sell that end with more than they began with.
 */
#ifndef GR_CHECK_LOOPS_H
#define GR_CHECK_LOOPS_H

#include "compile/compiler.h"

/* What is published already.  Embed it at the start of a struct. */
typedef struct Precedents
{
	bool (*has)(struct Precedents *precedents, const Problem *problem);
	const List *(*versions)(struct Precedents *precedents); /* the LootMeans of each */
} Precedents;

extern void check_loops(Compiler *compiler, Precedents *precedents);
extern void check_loops_between(Compiler *compiler, Precedents *precedents, const List *others);

#endif
