/*
 * discrepancy.c
 *		A row of the audit's result.
 */
#include "postgres.h"

#include "engine/sql_call.h"
#include "operate/audit.h"

void
return_discrepancy(const Audit *audit, const char *kind, const char *key, const char *expected,
				   const char *actual)
{
	Row row = {0};

	put_text(&row, audit->character->id);
	put_text(&row, audit->mode);
	put_text(&row, kind);
	put_text(&row, key);
	put_text(&row, expected);
	put_text(&row, actual);
	return_row(audit->call, &row);
}
