/*
 * import_parts.c
 *		The rows of game_rules_data.import_parts.
 *
 * They hold the parts of an export until the last one arrives and creates their character.
 */
#include "postgres.h"

#include "pg/json.h"
#include "store/import_parts.h"
#include "store/query.h"

typedef struct ImportPart
{
	int64 number;
	const char *document;
} ImportPart;

static const Member part_members[] = {
	MEMBER_OF(ImportPart, number, MEMBER_INT64),
	MEMBER_OF(ImportPart, document, MEMBER_TEXT),
	{0},
};

Table import_part_table = {"import_parts", TABLE_OF(ImportPart, part_members)};

/* It takes the place of any part with this number. */
void
keep_import_part(const char *character_id, int64 number, Jsonb *document)
{
	static Statement query = {"INSERT INTO game_rules_data.import_parts"
							  " (character_id, number, document) VALUES ($1, $2, $3)"
							  " ON CONFLICT (character_id, number) DO UPDATE SET document = $3"};

	write_one_row(&query, PARAMS(text_param(character_id), int8_param(number),
								 text_param(JsonbToCString(NULL, &document->root, 0))));
}

/* Returns NULL if there is none. */
Jsonb *
read_import_part(const char *character_id, int64 number)
{
	static Lookup lookup = {&import_part_table, "AND number = $2"};
	const ImportPart *part =
		fetch_row(&lookup, PARAMS(text_param(character_id), int8_param(number)), WRITING);

	return part ? text_to_jsonb(part->document) : NULL;
}
