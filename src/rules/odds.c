/*
 * odds.c
 *		The chance of every outcome that the rules leave to a roll.
 *
 * Chances and weights come from the functions that the rolls use.  Quests
 * are here, and ladders, properties and loot in files of their own.
 * docs/development/odds.md says how to add a kind.
 */
#include "rules/base.h"

#include "rules/odds.h"

static void
list_quest(const Content *quest, OddsReader *reader)
{
	Odds odds = {"quest",
				 quest->offer.key,
				 .outcome = "succeeded",
				 .rolls = 1,
				 .favourable = quest->offer.zone->quest_chance,
				 .range = DECIMAL_ONE};

	reader->put(reader, &odds);
	odds.outcome = "failed";
	odds.favourable = DECIMAL_ONE - odds.favourable;
	if (odds.favourable > 0)
		reader->put(reader, &odds);
}

void
list_odds(Audience *audience, OddsReader *reader)
{
	list_ladder_odds(audience, reader);
	list_property_odds(audience->rules, reader);
	list_loot_odds(audience, reader);
	foreach_row(quest, audience->rules->quests)
	{
		if (!quest->offer.retired)
			list_quest(quest, reader);
	}
}
