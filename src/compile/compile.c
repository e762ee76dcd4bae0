/*
 * compile.c
 *		Turning a rules document into a Ruleset, and finding what is wrong with it.
 *
 * The document is {"format": 1, "sheets": {"modes": [{"key": ...}, ...], ...}}.
 * Sheets are read, then their references resolved, then each is linked and, for
 * a publish, checked.  A broken sheet stops only the work that depends on it,
 * so that a designer hears of as many problems as possible at once.
 *
 * The Ruleset is built in the current memory context, and keeps no pointer into
 * the document.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "compile/check_spelling.h"
#include "compile/compile.h"
#include "compile/read_rows.h"
#include "pg/refusal.h"
#include "pg/jsonb_walk.h"
#include "pg/numbers.h"

#define SHEET_DEFINITION(name, rows) [SHEET_##name] = &name##_sheet,

static const SheetDef *sheets[END_OF_SHEETS] = {[SHEET_settings] = &settings_sheet,
												ENGINE_SHEETS(SHEET_DEFINITION)};

/* Inside this loop, report() speaks of the sheet in hand. */
#define foreach_sheet(id, compiler)                                                                \
	for (SheetId(id) = SHEET_settings; turn_to(compiler, id), (id) < END_OF_SHEETS; (id)++)

/* The adventure defines its sheets as the library is loaded. */
void
define_sheet(SheetId sheet, const SheetDef *definition)
{
	sheets[sheet] = definition;
}

const SheetDef *
sheet_definition(SheetId sheet)
{
	return sheets[sheet];
}

/* The object that has a document's sheets. */
JsonbContainer *
open_document(Jsonb *document)
{
	JsonbValue format;
	JsonbValue content;
	int64 number;

	if (!find_json_member(&document->root, "format", &format) || format.type != jbvNumeric ||
		numeric_to_scaled(format.val.numeric, 0, &number) != NUMBER_EXACT ||
		number != RULES_FORMAT || !find_json_member(&document->root, "sheets", &content) ||
		content.type != jbvBinary)
		refuse(REASON_not_a_rules_document,
			   "not a rules document of format %d{format}" HINT
			   "A document has the members \"format\" and \"sheets\". One of a later "
			   "format needs a later game_rules.",
			   RULES_FORMAT);
	return content.val.binary.data;
}

/* A sheet that the document lacks is empty, as in a version older than the sheet. */
static void
read_sheet(Compiler *compiler, SheetId id, JsonbContainer *content)
{
	int known = list_length(compiler->problems);
	Rows *rows = rows_of(compiler->rules, id);
	JsonbValue array;

	*rows = (Rows){.source = rows->source};
	if (!find_json_member(content, sheet_name(id), &array))
		return;
	if (is_json_array(&array))
		read_rows(compiler, sheets[id], array.val.binary.data, rows);
	else
		report(compiler, NULL, NULL, "is not an array of rows");

	if (list_length(compiler->problems) > known)
		give_up_sheet(compiler);
}

/* Replace a key with the row that it names. */
static void
resolve_reference(Compiler *compiler, char *row, const Field *field)
{
	char **member = (char **) (row + field->offset);
	const Rows *target = rows_of(compiler->rules, field->target);
	char *key = *member;

	if (key == NULL)
		return;

	/* A parent is read along with its children. */
	*member = field->children != 0 ? rows_search(target, key) : rows_find(target, key);
	if (*member == NULL)
	{
		report(compiler, row, field->column, "\"%s\" is not a key of %s", key,
			   sheet_name(field->target));
		if (!field->optional)
			give_up_sheet(compiler);
	}
	else
	{
		/* Rows sort by their parent first, so its children lie side by side. */
		Rows *children = (Rows *) (*member + field->children);

		if (field->children != 0 && children->count++ == 0)
			children->rows = row;
	}
}

static void
check_bundle(Compiler *compiler, const char *row, const Field *field)
{
	const Tally *bundle = *(const Tally *const *) (row + field->offset);

	foreach_count(count, bundle)
	{
		if (find_row(compiler->rules->resources, count->key) == NULL)
			report(compiler, row, field->column, "\"%s\" is not a key of resources", count->key);
	}
}

static void
resolve_sheet(Compiler *compiler, SheetId id)
{
	const SheetDef *sheet = sheets[id];
	const Rows *rows = rows_of(compiler->rules, id);

	for (int i = 0; i < rows->count; i++)
	{
		char *row = rows->rows + i * sheet->row_size;

		CHECK_FOR_INTERRUPTS();
		for (const Field *field = sheet->fields; field < sheet->fields + sheet->nfields; field++)
		{
			if (field->type == FIELD_REFERENCE)
				resolve_reference(compiler, row, field);
			else if (field->type == FIELD_BUNDLE)
				check_bundle(compiler, row, field);
		}
	}
}

/* Are this sheet and all that it leads to unbroken? */
static bool
is_sound(const Compiler *compiler, SheetId id, bool *seen)
{
	const SheetDef *sheet = sheets[id];

	if (id == NO_SHEET || seen[id])
		return true;
	seen[id] = true;

	for (int i = 0; i < sheet->nfields; i++)
	{
		if (!is_sound(compiler, sheet->fields[i].target, seen))
			return false;
	}
	for (size_t i = 0; i < lengthof(sheet->needs); i++)
	{
		if (!is_sound(compiler, sheet->needs[i], seen))
			return false;
	}
	return !compiler->broken[id];
}

static bool
is_usable(const Compiler *compiler, SheetId id)
{
	bool seen[END_OF_SHEETS] = {0};

	return compiler->problems == NIL ||
		   (is_sound(compiler, id, seen) && is_sound(compiler, SHEET_settings, seen));
}

/* Read the chosen sheets, or with NULL all, and resolve their references. */
void
read_sheets(Compiler *compiler, JsonbContainer *content, const bool *chosen)
{
	foreach_sheet(id, compiler)
	{
		if (chosen == NULL || chosen[id])
			read_sheet(compiler, id, content);
	}
	foreach_sheet(id, compiler)
	{
		/* Every key of a sheet that was not read would be reported as unknown. */
		if (compiler->oversized)
			give_up_sheet(compiler);
		else if (chosen == NULL || chosen[id])
			resolve_sheet(compiler, id);
	}
}

void
link_sheets(Compiler *compiler, const bool *chosen)
{
	foreach_sheet(id, compiler)
	{
		if ((chosen == NULL || chosen[id]) && sheets[id]->link != NULL && is_usable(compiler, id))
			sheets[id]->link(compiler, compiler->rules);
	}
}

void
require_usable(const Compiler *compiler)
{
	const Problem *first;

	if (compiler->problems == NIL)
		return;
	first = linitial(compiler->problems);
	refuse(REASON_invalid_rules,
		   "the rules cannot be used" DETAIL
		   "Sheet %s{sheet}, row %s{row}, column %s{column}: %s{problem}." HINT
		   "game_rules.validate_rules() lists every problem of the draft.",
		   first->sheet, first->row ? first->row : "-", first->column ? first->column : "-",
		   first->message);
}

Compiler
compile_document(Jsonb *document, bool publishing)
{
	Compiler compiler = {.rules = palloc0(sizeof(Ruleset)), .publishing = publishing};

	read_sheets(&compiler, open_document(document), NULL);
	link_sheets(&compiler, NULL);
	return compiler;
}

/* Compile rules to use them.  Raises an error if they are unfit for that. */
const Ruleset *
compile_rules(Jsonb *document)
{
	Compiler compiler = compile_document(document, false);

	require_usable(&compiler);
	return compiler.rules;
}

/* Look for problems of design, and for what deserves a warning. */
void
check_sheets(Compiler *compiler)
{
	foreach_sheet(id, compiler)
	{
		if (id != SHEET_settings)
			check_spelling(compiler, sheets[id], rows_of(compiler->rules, id));
		if (sheets[id]->check != NULL && is_usable(compiler, id))
			sheets[id]->check(compiler, compiler->rules);
	}
	foreach_sheet(id, compiler)
	{
		if (sheets[id]->check_game != NULL &&
			memchr(compiler->broken, true, sizeof(compiler->broken)) == NULL)
			sheets[id]->check_game(compiler, compiler->rules);
	}
}
