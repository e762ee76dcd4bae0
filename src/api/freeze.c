/*
 * freeze.c
 *		Stopping a character from acting, and letting it again.
 */
#include "postgres.h"

#include "api/pipeline.h"

static void
freeze_character(Call *call, Player *player)
{
	player->character->frozen = true;
}
SQL_ACTION(freeze_character, .by_operator = true);

static void
unfreeze_character(Call *call, Player *player)
{
	player->character->frozen = false;
}
SQL_ACTION(unfreeze_character, .by_operator = true);
