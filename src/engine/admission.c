/*
 * admission.c
 *		Whether a player may act at all, as an action asks and as a quote says.
 */
#include "postgres.h"

#include "engine/admission.h"
#include "engine/hooks.h"

/* Its own switch, or that of an effect that it always has. */
Refusal *
switch_refusal(const Call *call, const Action *action)
{
	Refusal *refusal = disabled_refusal(call, action->name);

	return refusal ? refusal : effects_refusal(call, action->effects);
}

Refusal *
frozen_refusal(const Player *player)
{
	if (!player->character->frozen)
		return NULL;
	return make_refusal(REASON_frozen,
						"character \"%s{character_id}\" is frozen" HINT
						"An operator can lift that with game_rules.unfreeze_character().",
						player->id);
}

/* In the book of records */
const char *
unlock_record(const GameMode *mode)
{
	return psprintf("unlocked:%s", mode->key);
}

Refusal *
locked_mode_refusal(const Player *player, const GameMode *mode)
{
	if (mode->unlocked_by == NULL || strcmp(mode->key, player->character->mode) == 0 ||
		tally_get(player_book(player, BOOK_RECORDS), unlock_record(mode)) > 0)
		return NULL;
	return hooks.mode_refusal(player, mode);
}

bool
mode_is_unlocked(const Player *player, const GameMode *mode)
{
	return locked_mode_refusal(player, mode) == NULL;
}

/* What the pipeline would refuse an action with, or else what the action itself would. */
Refusal *
first_refusal(const Player *player, const char *action, Refusal *own)
{
	const Call *call = player->call;
	bool may_be_off = action != NULL && call->world->disabled_actions.size > 0;
	Refusal *refusals[] = {may_be_off ? switch_refusal(call, find_action(action)) : NULL,
						   frozen_refusal(player), locked_mode_refusal(player, player->mode)};

	for (size_t i = 0; i < lengthof(refusals); i++)
	{
		if (refusals[i] != NULL)
			return refusals[i];
	}
	return own;
}

/* Put cost, missing, eligible, reason, rules_version and error_code.  The cost may be NULL. */
void
put_quote_lacking(Row *row, const Player *player, const Tally *cost, const Tally *missing,
				  Refusal *refusal)
{
	put_bundle(row, cost);
	put_bundle(row, cost ? missing : NULL);
	put_bool(row, refusal == NULL);
	put_text(row, refusal ? refusal->message : NULL);
	put_int(row, player->call->world->version);
	put_text(row, refusal_code(refusal));
}

/* The same, for a cost that pay() would take. */
void
put_quote(Row *row, const Player *player, const Tally *cost, Refusal *refusal)
{
	Tally missing = cost ? missing_resources(player, cost) : (Tally){0};

	put_quote_lacking(row, player, cost, &missing, refusal);
}
