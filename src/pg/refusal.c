/*
 * refusal.c
 *		The one place that raises an error with one of our SQLSTATEs.
 *
 * The error's constraint name is the refusal's reason, and its column name is the
 * figures as a JSON object.  Every driver passes those two fields on.
 */
#include "postgres.h"

#include "funcapi.h"
#include "lib/stringinfo.h"
#include "utils/builtins.h"

#include "pg/json.h"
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
with_time(Refusal *refusal, const char *name, TimestampTz time)
{
	return with_figure(refusal, name, (Value){VALUE_TIME, .as.number = time});
}

/* Write the message, the detail or the hint, and leave *format at its end. */
static char *
format_part(Refusal *refusal, const char **format, va_list *arguments)
{
	const char *next = *format;
	StringInfoData text;

	initStringInfo(&text);
	for (;;)
	{
		size_t length = strcspn(next, "%" DETAIL HINT);
		Value value = {VALUE_INT};

		appendBinaryStringInfo(&text, next, (int) length);
		next += length;
		if (*next != '%')
			break;

		/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized) */
		if (*++next == 's')
			value = (Value){VALUE_TEXT, .as.text = va_arg(*arguments, const char *)};
		else if (*next == 'd')
			value.as.number = va_arg(*arguments, int);
		else if (strncmp(next, "lld", 3) == 0)
			value.as.number = va_arg(*arguments, long long);
		else
			elog(ERROR, "unsupported conversion in \"%s\"", *format);
		/* NOLINTEND(clang-analyzer-valist.Uninitialized) */
		next += strcspn(next, "sd") + 1;

		if (value.kind == VALUE_TEXT)
			appendStringInfoString(&text, value.as.text);
		else
			appendStringInfo(&text, INT64_FORMAT, value.as.number);
		if (*next == '{')
		{
			length = strcspn(next, "}");
			(void) with_figure(refusal, pnstrdup(next + 1, length - 1), value);
			next += length + 1;
		}
	}
	*format = next;
	return repalloc(text.data, text.len + 1);
}

Refusal *
make_refusal(Reason reason, const char *format, ...)
{
	Refusal *refusal = palloc0(sizeof(Refusal));
	va_list arguments;

	va_start(arguments, format);
	refusal->reason = reason;
	refusal->message = format_part(refusal, &format, &arguments);
	while (*format != '\0')
	{
		const char **part = *format++ == *DETAIL ? &refusal->detail : &refusal->hint;

		*part = format_part(refusal, &format, &arguments);
	}
	va_end(arguments);
	Assert(refusal->hint != NULL);
	return refusal;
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

static char *
figures_as_json(const Refusal *refusal, const char *step)
{
	Json json = {0};
	ListCell *cell;

	json_open_object(&json, NULL);
	if (step != NULL)
		json_text(&json, "step", step);
	foreach(cell, refusal->figures)
	{
		const Figure *figure = lfirst(cell);

		if (figure->value.kind == VALUE_TEXT)
			json_text(&json, figure->name, figure->value.as.text);
		else if (figure->value.kind == VALUE_BUNDLE)
			json_tally(&json, figure->name, &figure->value.as.bundle);
		else if (figure->value.kind == VALUE_TIME)
			json_time(&json, figure->name, figure->value.as.number);
		else
			json_int(&json, figure->name, figure->value.as.number);
	}
	json_close_object(&json);
	return JsonbToCString(NULL, &json_finish(&json)->root, 0);
}

void
raise_refusal(const Refusal *refusal)
{
	const char *step = step_in_hand();
	const char *figures = figures_as_json(refusal, step);

	ereport(ERROR, errcode(reasons[refusal->reason].sqlstate),
			step ? errmsg("step %s: %s", step, refusal->message) : errmsg("%s", refusal->message),
			refusal->detail ? errdetail("%s", refusal->detail) : 0, errhint("%s", refusal->hint),
			err_generic_string(PG_DIAG_CONSTRAINT_NAME, reasons[refusal->reason].name),
			err_generic_string(PG_DIAG_COLUMN_NAME, figures));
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
