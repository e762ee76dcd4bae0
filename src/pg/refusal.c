/*
 * refusal.c
 *		The one place that raises an error with one of our SQLSTATEs.
 *
 * The error's constraint name is the refusal's reason, and its column name is the
 * figures as a JSON object.  Every driver passes those two fields on.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "funcapi.h"
#include "lib/stringinfo.h"
#include "utils/builtins.h"
#include "utils/json.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/tuplestore.h"

#include "pg/catch.h"
#include "pg/refusal.h"

#define REASON(name, code, description) {#name, ERRCODE_GR_##code, description},

static const struct
{
	const char *name;
	int sqlstate;
	const char *description;
} reasons[NUM_REASONS] = {
#include "pg/reason_list.h"
};

typedef struct Figure
{
	const char *name;
	Value value;
} Figure;

static Refusal *
with_figure(Refusal *refusal, const char *name, Value value)
{
	Figure *figure = palloc(sizeof(Figure));

	*figure = (Figure){name, value};
	refusal->figures = lappend(refusal->figures, figure);
	return refusal;
}

Refusal *
with_bundle(Refusal *refusal, const char *name, const Tally *bundle)
{
	return with_figure(refusal, name, (Value){VALUE_BUNDLE, .as.bundle = tally_copy(bundle)});
}

Refusal *
with_text(Refusal *refusal, const char *name, const char *text)
{
	return with_figure(refusal, name, (Value){VALUE_TEXT, .as.text = text});
}

Refusal *
with_time(Refusal *refusal, const char *name, TimestampTz time)
{
	return with_figure(refusal, name, (Value){VALUE_TIME, .as.number = time});
}

/* Appends the next of a format's arguments to the text, and returns it. */
typedef Value (*TakeArgument)(void *arguments, const char *conversion, StringInfo text);

/* Write the message, the detail or the hint, and leave *format at its end. */
static char *
format_part(Refusal *refusal, const char **format, TakeArgument take, void *arguments)
{
	const char *next = *format;
	StringInfoData text;

	initStringInfo(&text);
	for (;;)
	{
		size_t length = strcspn(next, "%" DETAIL HINT);
		Value value;

		appendBinaryStringInfo(&text, next, (int) length);
		next += length;
		if (*next != '%')
			break;

		value = take(arguments, ++next, &text);
		next += strspn(next, "l") + 1;
		length = *next == '{' ? strcspn(next, "}") : 0;
		if (next[length] == '}' && length > 0)
		{
			(void) with_figure(refusal, pnstrdup(next + 1, length - 1), value);
			next += length + 1;
		}
	}
	*format = next;
	return repalloc(text.data, text.len + 1);
}

static Refusal *
format_refusal(Reason reason, const char *format, TakeArgument take, void *arguments)
{
	Refusal *refusal = palloc0(sizeof(Refusal));

	refusal->reason = reason;
	refusal->message = format_part(refusal, &format, take, arguments);
	while (*format != '\0')
	{
		const char **part = *format++ == *DETAIL ? &refusal->detail : &refusal->hint;

		*part = format_part(refusal, &format, take, arguments);
	}
	Assert(refusal->hint != NULL);
	return refusal;
}

static Value
take_c_argument(void *arguments, const char *conversion, StringInfo text)
{
	va_list *list = arguments;
	Value value = {VALUE_INT};

	/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized,bugprone-branch-clone) */
	if (*conversion == 's')
		value = (Value){VALUE_TEXT, .as.text = va_arg(*list, const char *)};
	else if (*conversion == 'd')
		value.as.number = va_arg(*list, int);
	else if (strncmp(conversion, "lld", 3) == 0)
		value.as.number = va_arg(*list, long long);
	else
		elog(ERROR, "unsupported conversion at \"%s\"", conversion);
	/* NOLINTEND(clang-analyzer-valist.Uninitialized,bugprone-branch-clone) */

	if (value.kind == VALUE_TEXT)
		appendStringInfoString(text, value.as.text);
	else
		appendStringInfo(text, INT64_FORMAT, value.as.number);
	return value;
}

Refusal *
make_refusal(Reason reason, const char *format, ...)
{
	Refusal *refusal;
	va_list arguments;

	va_start(arguments, format);
	refusal = format_refusal(reason, format, take_c_argument, &arguments);
	va_end(arguments);
	return refusal;
}

const char *
reason_name(Reason reason)
{
	return reasons[reason].name;
}

/* The figure with this name, which is a bundle; NULL if there is none. */
const Tally *
refusal_bundle(const Refusal *refusal, const char *name)
{
	foreach_ptr(const Figure, figure, refusal->figures)
	{
		if (figure->value.kind == VALUE_BUNDLE && strcmp(figure->name, name) == 0)
			return &figure->value.as.bundle;
	}
	return NULL;
}

/* Its SQLSTATE as text, or NULL for NULL. */
const char *
refusal_code(const Refusal *refusal)
{
	return refusal ? pstrdup(unpack_sql_state(reasons[refusal->reason].sqlstate)) : NULL;
}

/* This only marks a frame of error_context_stack, which an error unwinds for us. */
static void
names_steps(void *place)
{
}

void
begin_naming_steps(ErrorContextCallback *frame, const char **place)
{
	*frame = (ErrorContextCallback){error_context_stack, names_steps, place};
	error_context_stack = frame;
}

void
end_naming_steps(const ErrorContextCallback *frame)
{
	error_context_stack = frame->previous;
}

static const char *
step_in_hand(void)
{
	const ErrorContextCallback *frame = error_context_stack;

	while (frame != NULL && frame->callback != names_steps)
		frame = frame->previous;
	return frame ? *(const char **) frame->arg : NULL;
}

/* This writes text, since the functions of pg/json.h can themselves refuse. */
static void
write_figure(StringInfo out, const char *name, const Value *value)
{
	static const int utc = 0;

	if (out->data[out->len - 1] != '{')
		appendStringInfoString(out, ", ");
	escape_json(out, name);
	appendStringInfoString(out, ": ");

	if (value->kind == VALUE_INT)
		appendStringInfo(out, INT64_FORMAT, value->as.number);
	else if (value->kind == VALUE_TIME)
		escape_json(out, JsonEncodeDateTime(NULL, TimestampTzGetDatum(value->as.number),
											TIMESTAMPTZOID, &utc));
	else if (value->kind == VALUE_JSON)
		(void) JsonbToCString(out, &value->as.json->root, 0);
	else if (value->kind == VALUE_BUNDLE)
	{
		appendStringInfoChar(out, '{');
		foreach_count(count, &value->as.bundle)
			write_figure(out, count->key, &(Value){VALUE_INT, .as.number = count->value});
		appendStringInfoChar(out, '}');
	}
	else if (value->as.text != NULL)
		escape_json(out, value->as.text);
	else
		appendStringInfoString(out, "null");
}

static void
write_text(StringInfo out, const char *name, const char *text)
{
	write_figure(out, name, &(Value){VALUE_TEXT, .as.text = text});
}

static char *
figures_as_json(const Refusal *refusal)
{
	StringInfo out = makeStringInfo();

	appendStringInfoChar(out, '{');
	foreach_ptr(const Figure, figure, refusal->figures)
		write_figure(out, figure->name, &figure->value);
	appendStringInfoChar(out, '}');
	return out->data;
}

/* What its error would have told a program, as the text of an object. */
char *
refusal_as_json(const Refusal *refusal)
{
	StringInfo out = makeStringInfo();

	appendStringInfoChar(out, '{');
	write_text(out, "sqlstate", refusal_code(refusal));
	write_text(out, "reason", reasons[refusal->reason].name);
	write_text(out, "message", refusal->message);
	write_text(out, "hint", refusal->hint);
	appendStringInfo(out, ", \"details\": %s}", figures_as_json(refusal));
	return out->data;
}

static const Refusal *
in_step(const Refusal *refusal, const char *step)
{
	Refusal *placed = palloc(sizeof(Refusal));

	*placed = (Refusal){refusal->reason, psprintf("step %s: %s", step, refusal->message),
						refusal->detail, refusal->hint};
	placed->figures = list_concat(with_text(placed, "step", step)->figures, refusal->figures);
	return placed;
}

void
raise_refusal(const Refusal *refusal)
{
	const char *step = step_in_hand();
	int sqlstate = reasons[refusal->reason].sqlstate;
	const char *figures;

	if (step != NULL)
		refusal = in_step(refusal, step);

	/* These come up as tables are opened and rules loaded, and only an error cleans up there. */
	if (sqlstate != ERRCODE_GR_NOT_INITIALIZED && refusal->reason != REASON_invalid_rules)
		throw_to_catcher(refusal);

	figures = figures_as_json(refusal);
	ereport(ERROR, errcode(sqlstate), errmsg("%s", refusal->message),
			refusal->detail ? errdetail("%s", refusal->detail) : 0, errhint("%s", refusal->hint),
			err_generic_string(PG_DIAG_CONSTRAINT_NAME, reasons[refusal->reason].name),
			err_generic_string(PG_DIAG_COLUMN_NAME, figures));
}

typedef struct SqlArguments
{
	int count;
	int taken;
	Datum *values;
	Oid *types;
	bool *nulls;
} SqlArguments;

static Value
take_sql_argument(void *arguments, const char *conversion, StringInfo text)
{
	SqlArguments *list = arguments;
	int i = list->taken++;
	Oid output;
	bool is_varlena;
	char *written;

	if (*conversion != 's' || i >= list->count)
		elog(ERROR, "a refusal's format does not match its values");
	if (list->nulls[i])
		return (Value){VALUE_TEXT, .as.text = NULL};

	getTypeOutputInfo(list->types[i], &output, &is_varlena);
	written = OidOutputFunctionCall(output, list->values[i]);
	appendStringInfoString(text, written);

	if (list->types[i] == INT4OID || list->types[i] == INT8OID)
		return (Value){VALUE_INT, .as.number = pg_strtoint64(written)};
	if (list->types[i] == TIMESTAMPTZOID)
		return (Value){VALUE_TIME, .as.number = DatumGetTimestampTz(list->values[i])};
	if (list->types[i] == JSONBOID)
		return (Value){VALUE_JSON, .as.json = DatumGetJsonbP(list->values[i])};
	return (Value){VALUE_TEXT, .as.text = written};
}

static Reason
reason_named(const char *name)
{
	for (Reason reason = 0; reason < NUM_REASONS; reason++)
		if (strcmp(reasons[reason].name, name) == 0)
			return reason;
	elog(ERROR, "unknown reason for a refusal: \"%s\"", name);
}

PG_FUNCTION_INFO_V1(gr_refuse);

/* refuse() for SQL.  It is not strict, since a null must not turn a refusal into a success. */
Datum
gr_refuse(PG_FUNCTION_ARGS)
{
	SqlArguments list = {0};
	StringInfoData format;
	char *line_break;

	list.count = extract_variadic_args(fcinfo, 2, true, &list.values, &list.types, &list.nulls);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		elog(ERROR, "a refusal needs a reason and a message");

	initStringInfo(&format);
	appendStringInfo(&format, "%s" HINT, text_to_cstring(PG_GETARG_TEXT_PP(1)));
	line_break = strchr(format.data, '\n');
	if (line_break != NULL)
		*line_break = *DETAIL;
	(void) take_sql_argument(&list, "s", &format); /* the hint */

	raise_refusal(format_refusal(reason_named(text_to_cstring(PG_GETARG_TEXT_PP(0))), format.data,
								 take_sql_argument, &list));
}

PG_FUNCTION_INFO_V1(gr_declared_reasons);

Datum
gr_declared_reasons(PG_FUNCTION_ARGS)
{
	ReturnSetInfo *set = (ReturnSetInfo *) fcinfo->resultinfo;

	InitMaterializedSRF(fcinfo, 0);
	for (Reason reason = 0; reason < NUM_REASONS; reason++)
	{
		Datum values[] = {CStringGetTextDatum(reasons[reason].name),
						  CStringGetTextDatum(unpack_sql_state(reasons[reason].sqlstate)),
						  CStringGetTextDatum(reasons[reason].description)};

		tuplestore_putvalues(set->setResult, set->setDesc, values, (bool[]){false, false, false});
	}
	return (Datum) 0;
}
