/*
 * challenges.c
 *		Which daily challenges a player has today.
 *
 * They are a draw whose subject is the day, so a read can know them without
 * writing anything.  The day's first claim records them, after which neither a
 * publish nor a new secret deals the player any more.
 */
#include "postgres.h"

#include "adventure/adventure.h"

STORED_CLOCK(drawn, BOOK_PROGRESS, "drawn:*", present_day);
STORED_CLOCK(claimed, BOOK_PROGRESS, "daily_challenge:*", present_day);

/*
 * In the book of progress: the last day that the challenge was drawn for.  Its
 * progress_key holds the last day that it was claimed on.
 */
static const char *
drawn_key(const Content *challenge)
{
	return psprintf("drawn:%s", challenge->offer.key);
}

bool
is_claimed_today(const Player *player, const Content *challenge)
{
	return content_count(player_book(player, BOOK_PROGRESS), challenge) >= player_day(player);
}

static List *
recorded_challenges(const Player *player)
{
	List *challenges = NIL;

	foreach_row(challenge, player->mode->daily_challenges)
	{
		if (tally_get(player_book(player, BOOK_PROGRESS), drawn_key(challenge)) ==
			player_day(player))
			challenges = lappend(challenges, challenge);
	}
	return challenges;
}

static List *
draw_challenges(Player *player, RollLog *log)
{
	ContentRows pool = player->mode->daily_challenges;
	Choice *choices = palloc(pool.count * sizeof(Choice));
	int64 attempts = 0;
	Dice dice = make_dice(player, psprintf("day:" INT64_FORMAT, player_day(player)), "challenges",
						  &attempts);
	List *challenges = NIL;
	int live = 0;

	dice.log = log;
	for (int i = 0; i < pool.count; i++)
	{
		choices[i] = (Choice){pool.rows[i].offer.key, !pool.rows[i].offer.retired};
		live += !pool.rows[i].offer.retired;
	}
	while (attempts < Min(live, player->call->rules->settings->daily_challenges))
	{
		int picked = roll_pick(&dice, choices, pool.count);

		choices[picked].weight = 0;
		challenges = lappend(challenges, &pool.rows[picked]);
	}
	return challenges;
}

List *
todays_challenges(Player *player)
{
	List *recorded = recorded_challenges(player);

	return recorded != NIL ? recorded : draw_challenges(player, &(RollLog){0});
}

/* Record today's, unless that has been done. */
void
record_challenges(Player *player)
{
	List *drawn =
		recorded_challenges(player) == NIL ? draw_challenges(player, &player->entry.rolls) : NIL;

	foreach_ptr(const Content, challenge, drawn)
		change_number(player, BOOK_PROGRESS, drawn_key(challenge), player_day(player));
}
