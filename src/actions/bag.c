/*
 * bag.c
 *		How full a character's bag is.
 */
#include "postgres.h"

#include "engine/bag.h"
#include "engine/pipeline.h"

static void
bag_space(Call *call, Player *player)
{
	int64 items = items_in_bag(player);
	int64 size = has_bag(player) ? bag_size(player) : 0;
	Row row = {0};

	put_int(&row, items);
	put_optional_int(&row, has_bag(player), size);
	put_optional_int(&row, has_bag(player), Max(size - items, 0));
	return_row(call, &row);
}
SQL_READ(bag_space);
