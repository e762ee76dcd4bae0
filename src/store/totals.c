/*
 * totals.c
 *		Keeping the daily totals true when a character's entries go or change their day.
 *
 * functions/summarizing.sql does the work.
 */
#include "postgres.h"

#include "store/query.h"
#include "store/totals.h"

/* For a character that is about to be erased. */
void
count_departure(const Character *character)
{
	static Statement query = {"SELECT game_rules_data.count_departure($1)"};

	(void) write_rows(&query, PARAMS(text_param(character->id)));
}

/* For entries that are about to be dated anew.  The caller goes on to write the character. */
void
unsummarize_after(Character *character, TimestampTz time)
{
	static Statement query = {"SELECT game_rules_data.unsummarize($1, $2)"};

	character->summarized_seq =
		select_int8(&query, PARAMS(text_param(character->id), time_param(time)), WRITING, 0);
}
