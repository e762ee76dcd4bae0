/*
 * dice.c
 *		A player's dice, and how far each has been rolled.
 */
#include "postgres.h"

#include "engine/player.h"
#include "pg/encoding.h"

/* Dice whose place is kept in the book of draws. */
typedef struct KeptDice
{
	const char *key;
	int64 attempts;
	Dice dice;
} KeptDice;

/* Dice whose rolls go into the player's entry.  The caller keeps their place. */
Dice
make_dice(Player *player, const char *subject, const char *purpose, int64 *attempts)
{
	return (Dice){.secret = &player->call->world->secret,
				  .character_id = player->id,
				  .mode = player->mode->key,
				  .subject = subject,
				  .purpose = purpose,
				  .attempts = attempts,
				  .log = &player->entry.rolls,
				  .to_utf8 = to_utf8};
}

/* The dice of any subject but an item. */
Dice *
player_dice(Player *player, const char *subject, const char *purpose)
{
	const char *key = psprintf("%s/%s", subject, purpose);
	KeptDice *kept;

	foreach_ptr(KeptDice, known, player->dice)
	{
		if (strcmp(known->key, key) == 0)
			return &known->dice;
	}

	kept = palloc(sizeof(KeptDice));
	kept->key = key;
	kept->attempts = book_number(player, BOOK_DRAWS, key);
	kept->dice = make_dice(player, subject, purpose, &kept->attempts);
	player->dice = lappend(player->dice, kept);
	return &kept->dice;
}

/* Note in the book of draws how far each of the kept dice has come. */
void
record_draws(Player *player)
{
	foreach_ptr(const KeptDice, kept, player->dice)
		tally_set(player_page(player, BOOK_DRAWS, kept->key), kept->key, kept->attempts);
}
