/*
 * quote.c
 *		What the quotes share with each other and with their actions.
 */
#include "postgres.h"

#include "api/quote.h"

Refusal
locked_item_refusal(const GameItem *item)
{
	if (!item->locked)
		return NO_REFUSAL;
	return (Refusal){ERRCODE_GR_NOT_ELIGIBLE, psprintf("item \"%s\" is locked", item->id),
					 "Unlock it with game_rules.unlock_item() first."};
}

Refusal
retired_refusal(bool retired, const char *noun, const char *key)
{
	if (!retired)
		return NO_REFUSAL;
	return (Refusal){ERRCODE_GR_NOT_ELIGIBLE, psprintf("%s \"%s\" is retired", noun, key),
					 "Players keep what they have of retired content, but get no more."};
}

void
check_not_retired(bool retired, const char *noun, const char *key)
{
	raise_refusal(retired_refusal(retired, noun, key));
}

void
raise_refusal(Refusal refusal)
{
	if (refusal.sqlstate != 0)
		ereport(ERROR, errcode(refusal.sqlstate), errmsg("%s", refusal.message),
				errhint("%s", refusal.hint));
}

/* Put the columns cost, missing, eligible, reason and rules_version.  The cost may be NULL. */
void
put_quote(Row *row, const Player *player, const Tally *cost, Refusal refusal)
{
	Tally missing = cost ? missing_resources(player, cost) : (Tally){0};

	put_bundle(row, cost);
	put_bundle(row, cost ? &missing : NULL);
	put_bool(row, refusal.sqlstate == 0);
	put_text(row, refusal.message);
	put_int(row, player->call->world->version);
}
