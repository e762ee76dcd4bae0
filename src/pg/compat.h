/*
 * compat.h
 *		Every difference between the supported versions of PostgreSQL.
 *
 * The code is written for the newest version; this supplies what older ones lack.
 */
#ifndef GR_COMPAT_H
#define GR_COMPAT_H

#if PG_VERSION_NUM < 150001
#error "game_rules needs PostgreSQL 15.1 or later"
#elif PG_VERSION_NUM >= 200000
#error "this version of game_rules works with PostgreSQL 15 to 19"
#endif

#include "access/genam.h"
#include "access/tableam.h"
#include "common/jsonapi.h"
#include "fmgr.h"
#include "utils/datetime.h"
#include "utils/guc_tables.h"
#include "utils/jsonb.h"

#if PG_VERSION_NUM >= 190000
#define PLANNER_EXPLAIN_PARAMETER , ExplainState *explain
#define PLANNER_EXPLAIN_ARGUMENT , explain
#define build_index(table, index, info) index_build(table, index, info, false, false, false)
#else
#define PLANNER_EXPLAIN_PARAMETER
#define PLANNER_EXPLAIN_ARGUMENT
#define build_index(table, index, info) index_build(table, index, info, false, false)
#define table_beginscan(table, snapshot, nkeys, keys, flags)                                       \
	table_beginscan(table, snapshot, nkeys, keys)
#define table_tuple_update(table, tid, slot, command, options, ...)                                \
	table_tuple_update(table, tid, slot, command, __VA_ARGS__)
#define table_tuple_delete(table, tid, command, options, ...)                                      \
	table_tuple_delete(table, tid, command, __VA_ARGS__, false)

typedef struct JsonbInState
{
	JsonbValue *result;
	JsonbParseState *parseState;
} JsonbInState;

#define pushJsonbValue(state, token, value)                                                        \
	((void) ((state)->result = pushJsonbValue(&(state)->parseState, token, value)))
#endif

#if PG_VERSION_NUM < 180000
#define index_beginscan(table, index, snapshot, instrument, nkeys, norderbys, flags)               \
	index_beginscan(table, index, snapshot, nkeys, norderbys)
#elif PG_VERSION_NUM < 190000
#define index_beginscan(table, index, snapshot, instrument, nkeys, norderbys, flags)               \
	index_beginscan(table, index, snapshot, instrument, nkeys, norderbys)
#endif

#if PG_VERSION_NUM < 180000
#define pg_noreturn pg_attribute_noreturn()
#define index_beginscan_bitmap(index, snapshot, instrument, nkeys)                                 \
	index_beginscan_bitmap(index, snapshot, nkeys)
#define tbm_begin_private_iterate tbm_begin_iterate

typedef TBMIterator TBMPrivateIterator;

static inline bool
tbm_private_iterate(TBMPrivateIterator *iterator, TBMIterateResult *result)
{
	const TBMIterateResult *page = tbm_iterate(iterator);

	if (page != NULL)
		result->blockno = page->blockno;
	return page != NULL;
}
#endif

#if PG_VERSION_NUM < 170000
#define index_insert_cleanup(index, info) ((void) 0)

/* The outer loop runs once, and is there to declare the variable. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define foreach_ptr(type, var, list)                                                               \
	for (type *var = NULL, *var##__once = (type *) ""; var##__once != NULL; var##__once = NULL)    \
		for (ForEachState var##__state = {(list), 0};                                              \
			 var##__state.i < list_length(var##__state.l) &&                                       \
			 (var = list_nth(var##__state.l, var##__state.i), true);                               \
			 var##__state.i++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define makeJsonLexContextCstringLen(lex, json, len, encoding, need_escapes)                       \
	makeJsonLexContextCstringLen(json, len, encoding, need_escapes)
#endif

#if PG_VERSION_NUM >= 190000
#define define_unbuilt_index(table, statement)                                                     \
	DefineIndex(NULL, table, statement, InvalidOid, InvalidOid, InvalidOid, -1, false, true, true, \
				true, false)
#elif PG_VERSION_NUM >= 160000
#define define_unbuilt_index(table, statement)                                                     \
	DefineIndex(table, statement, InvalidOid, InvalidOid, InvalidOid, -1, false, true, true, true, \
				false)
#else
#define define_unbuilt_index(table, statement)                                                     \
	DefineIndex(table, statement, InvalidOid, InvalidOid, InvalidOid, false, true, true, true,     \
				false)
#endif

#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#else
extern PGDLLEXPORT void _PG_init(void); /* NOLINT(bugprone-reserved-identifier) */

typedef int DateTimeErrorExtra;
typedef bool TU_UpdateIndexes;

#define TU_None false
#define DecodeDateTime(field, ftype, nf, dtype, tm, fsec, tzp, extra)                              \
	((void) (extra), DecodeDateTime(field, ftype, nf, dtype, tm, fsec, tzp))
#define guc_malloc(elevel, size) malloc(size)

static inline struct config_generic *
find_option(const char *name, bool create_placeholders, bool skip_errors, int elevel)
{
	for (int i = 0; i < GetNumConfigOptions(); i++)
	{
		if (pg_strcasecmp(get_guc_variables()[i]->name, name) == 0)
			return get_guc_variables()[i];
	}
	return NULL;
}

/* The library is built with hidden symbols, so the function needs exporting too. */
#undef PG_FUNCTION_INFO_V1
#define PG_FUNCTION_INFO_V1(function)                                                              \
	extern PGDLLEXPORT Datum function(PG_FUNCTION_ARGS);                                           \
	extern PGDLLEXPORT const Pg_finfo_record *pg_finfo_##function(void);                           \
	const Pg_finfo_record *pg_finfo_##function(void)                                               \
	{                                                                                              \
		static const Pg_finfo_record record = {1};                                                 \
                                                                                                   \
		return &record;                                                                            \
	}                                                                                              \
	extern int no_such_variable
#endif

#endif
