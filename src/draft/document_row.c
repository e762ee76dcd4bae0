/*
 * document_row.c
 *		The rows of a rules document, in the tidy form that their draft tables imply.
 *
 * Unlike a CSV file, a document takes a column of any type, as to_jsonb() writes it.
 */
#include "postgres.h"

#include "access/table.h"
#include "catalog/pg_type.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "rewrite/rewriteHandler.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "draft/document_row.h"
#include "pg/compat.h"
#include "pg/jsonb_walk.h"

static void
convert_datum(ShapeColumn *column, Datum datum, JsonbValue *cell)
{
	text *string;
	Jsonb *json;

	switch (column->base_type)
	{
		case TEXTOID:
			string = DatumGetTextPP(datum);
			*cell = (JsonbValue){
				jbvString, .val.string = {(int) VARSIZE_ANY_EXHDR(string), VARDATA_ANY(string)}};
			return;
		case BOOLOID:
			*cell = (JsonbValue){jbvBool, .val.boolean = DatumGetBool(datum)};
			return;
		case INT4OID:
			*cell = (JsonbValue){jbvNumeric, .val.numeric = int64_to_numeric(DatumGetInt32(datum))};
			return;
		case INT8OID:
			*cell = (JsonbValue){jbvNumeric, .val.numeric = int64_to_numeric(DatumGetInt64(datum))};
			return;
		default:
			json = DatumGetJsonbP(FunctionCall1(&column->to_jsonb, datum));
			if (!JsonbExtractScalar(&json->root, cell))
				JsonbToJsonbValue(json, cell);
	}
}

static void
describe_column(ShapeColumn *column, Relation table, Form_pg_attribute attribute)
{
	*column = (ShapeColumn){pstrdup(NameStr(attribute->attname)),
							(int) strlen(NameStr(attribute->attname)), attribute->attnum,
							getBaseType(attribute->atttypid),
							.has_default = attribute->atthasdef && !attribute->attgenerated};

	/* It learns the type of its argument from the expression that calls it. */
	fmgr_info(F_TO_JSONB, &column->to_jsonb);
	fmgr_info_set_expr(
		(Node *) makeFuncExpr(F_TO_JSONB, JSONBOID,
							  list_make1(makeNullConst(column->base_type, -1, InvalidOid)),
							  InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL),
		&column->to_jsonb);

	if (column->has_default)
	{
		Expr *expression = (Expr *) build_column_default(table, column->attnum);
		bool isnull;
		Datum value = ExecEvalExpr(ExecInitExpr(expression_planner(expression), NULL),
								   CreateStandaloneExprContext(), &isnull);

		if (!isnull)
			convert_datum(column, value, &column->fallback);
	}
}

/* Its place, or -1. */
int
find_shape_column(const Shape *shape, const char *name)
{
	for (int i = 0; i < shape->ncolumns; i++)
	{
		if (strcmp(shape->columns[i].name, name) == 0)
			return i;
	}
	return -1;
}

/* As in export_csv(): by mode and position, unless the key has the position, and then by key. */
static List *
sort_order(const Shape *shape)
{
	int mode = find_shape_column(shape, "mode");
	int position = find_shape_column(shape, "position");
	List *order = list_copy(shape->key);

	if (list_member_int(order, position))
		return order;
	if (position >= 0)
		order = lcons_int(position, order);
	return mode >= 0 ? lcons_int(mode, order) : order;
}

static int
as_in_jsonb(const ListCell *a, const ListCell *b)
{
	const ShapeColumn *x = lfirst(a);
	const ShapeColumn *y = lfirst(b);

	return x->name_length != y->name_length ? x->name_length - y->name_length
											: strcmp(x->name, y->name);
}

static Shape *
describe_table(Oid oid, ArrayType *key)
{
	Relation table = table_open(oid, AccessShareLock);
	TupleDesc description = RelationGetDescr(table);
	Shape *shape = palloc(sizeof(Shape));
	Datum *names;
	int count;

	*shape = (Shape){pstrdup(RelationGetRelationName(table)), oid, 0,
					 palloc(description->natts * sizeof(ShapeColumn))};
	for (int i = 0; i < description->natts; i++)
	{
		if (!TupleDescAttr(description, i)->attisdropped)
			describe_column(&shape->columns[shape->ncolumns++], table,
							TupleDescAttr(description, i));
	}
	table_close(table, NoLock);

	/* This only saves time: jsonb sorts what is not in its order. */
	for (int i = 0; i < shape->ncolumns; i++)
		shape->layout = lappend(shape->layout, &shape->columns[i]);
	list_sort(shape->layout, as_in_jsonb);

	deconstruct_array(key, TEXTOID, -1, false, TYPALIGN_INT, &names, NULL, &count);
	for (int i = 0; i < count; i++)
		shape->key =
			lappend_int(shape->key, find_shape_column(shape, TextDatumGetCString(names[i])));
	shape->order = sort_order(shape);
	return shape;
}

/* A Shape for each sheet, in the order of their names.  The caller connects to SPI. */
List *
load_shapes(void)
{
	static const char *const sql =
		"SELECT draft, game_rules_data.key_columns(draft) FROM game_rules.sheets,"
		" pg_catalog.to_regclass('game_rules_draft.' || pg_catalog.quote_ident(sheet)) draft"
		" ORDER BY sheet";
	List *shapes = NIL;
	SPITupleTable *found;
	bool isnull;

	if (SPI_execute(sql, true, 0) != SPI_OK_SELECT)
		elog(ERROR, "could not list the sheets");
	found = SPI_tuptable;
	for (uint64 i = 0; i < found->numvals; i++)
		shapes = lappend(
			shapes,
			describe_table(
				DatumGetObjectId(SPI_getbinval(found->vals[i], found->tupdesc, 1, &isnull)),
				DatumGetArrayTypeP(SPI_getbinval(found->vals[i], found->tupdesc, 2, &isnull))));
	return shapes;
}

/* A member that the object lacks takes its default, and one that is no column is left out. */
JsonbValue *
cells_of_object(const Shape *shape, JsonbContainer *object)
{
	JsonbValue *cells = palloc(shape->ncolumns * sizeof(JsonbValue));
	JsonbIterator *iterator = JsonbIteratorInit(object);
	JsonbIteratorToken token;
	JsonbValue key;

	for (int i = 0; i < shape->ncolumns; i++)
		cells[i] = shape->columns[i].fallback;
	while ((token = JsonbIteratorNext(&iterator, &key, true)) != WJB_DONE)
	{
		for (int i = 0; token == WJB_KEY && i < shape->ncolumns; i++)
		{
			if (shape->columns[i].name_length == key.val.string.len &&
				memcmp(shape->columns[i].name, key.val.string.val, key.val.string.len) == 0)
				token = JsonbIteratorNext(&iterator, &cells[i], true);
		}
	}
	return cells;
}

JsonbValue *
cells_of_tuple(const Shape *shape, TupleTableSlot *slot)
{
	JsonbValue *cells = palloc0(shape->ncolumns * sizeof(JsonbValue));

	slot_getallattrs(slot);
	for (int i = 0; i < shape->ncolumns; i++)
	{
		ShapeColumn *column = &shape->columns[i];

		if (!slot->tts_isnull[column->attnum - 1])
			convert_datum(column, slot->tts_values[column->attnum - 1], &cells[i]);
	}
	return cells;
}

/* With 0.80 written as 0.8, and without the null members of an object inside. */
static void
push_tidy(JsonbInState *state, JsonbIteratorToken place, JsonbValue value)
{
	JsonbIterator *iterator;
	JsonbIteratorToken token;
	JsonbValue key;

	if (value.type == jbvNumeric)
		value.val.numeric = DatumGetNumeric(
			DirectFunctionCall1(numeric_trim_scale, NumericGetDatum(value.val.numeric)));
	if (value.type != jbvBinary)
	{
		pushJsonbValue(state, place, &value);
		return;
	}

	check_stack_depth();
	iterator = JsonbIteratorInit(value.val.binary.data);
	while ((token = JsonbIteratorNext(&iterator, &value, true)) != WJB_DONE)
	{
		if (token == WJB_KEY)
			key = value;
		else if (token == WJB_ELEM)
			push_tidy(state, token, value);
		else if (token != WJB_VALUE)
			pushJsonbValue(state, token, NULL);
		else if (value.type != jbvNull)
		{
			pushJsonbValue(state, WJB_KEY, &key);
			push_tidy(state, token, value);
		}
	}
}

Jsonb *
tidy_row(const Shape *shape, JsonbValue *cells)
{
	JsonbInState state = {0};

	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	foreach_ptr(const ShapeColumn, column, shape->layout)
	{
		const JsonbValue *cell = &cells[column - shape->columns];
		JsonbValue key = {jbvString,
						  .val.string = {column->name_length, unconstify(char *, column->name)}};

		if (!is_written(column, cell))
			continue;
		pushJsonbValue(&state, WJB_KEY, &key);
		push_tidy(&state, WJB_VALUE, *cell);
	}
	pushJsonbValue(&state, WJB_END_OBJECT, NULL);
	return JsonbValueToJsonb(state.result);
}
