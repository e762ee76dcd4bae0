/*
 * campaigns.c
 *		A gift that each character can be given only once.
 *
 * The claim is a row of its own, since the journal is pruned.
 */
#include "postgres.h"

#include "engine/bundles.h"
#include "engine/decide.h"
#include "engine/pipeline.h"
#include "engine/player_parcels.h"
#include "operate/campaigns.h"
#include "store/claims.h"

void
add_claim(Player *player, const char *campaign)
{
	Claim *claim = palloc(sizeof(Claim));

	*claim = (Claim){campaign, player->entry.seq, player->call->now};
	change_row(player, &claim_table, NULL, claim);
	tally_put(&player->entry.notes, CAMPAIGN_NOTE, campaign_tag(campaign));
}

static Gift
claim_campaign(const Call *call, Player *player)
{
	const char *campaign = arg_id(call, "campaign");
	Gift gift = arg_gift(call);

	check_effects(call, gift_effects(&gift));
	if (has_claimed(player->character, campaign))
		refuse(
			REASON_campaign_given,
			"character \"%s{character_id}\" has already been given campaign \"%s{campaign}\"" HINT
			"A campaign pays each character once. Use another to give more.",
			player->id, campaign);
	check_claim_terms(
		player->character, campaign,
		JsonbToCString(NULL, &with_plain_amounts("gift", arg_json(call, "gift"))->root, 0),
		optional_text(call, "mode"));

	add_claim(player, campaign);
	if (player->entry.reason == NULL)
		player->entry.reason = campaign;
	return gift;
}

static void
grant_campaign(Call *call, Player *player)
{
	Gift gift = claim_campaign(call, player);
	Assets assets = {0};

	give_gift(player, &gift, &assets);
	put_json(&player->entry.result, assets_to_jsonb(&assets));
}
SQL_ACTION(grant_campaign, .refundable = true, .by_operator = true);

static void
mail_campaign(Call *call, Player *player)
{
	Gift gift = claim_campaign(call, player);

	mail_gift_to(player, &gift);
}
SQL_ACTION(mail_campaign, .by_operator = true, .effects = EFFECT(CAMPAIGN) | EFFECT(MAIL_GIFTS));

/* Decide an action of one character, and save nothing. */
const Player *
rehearse(Call *call, const Action *action)
{
	List *players = named_players(call, action);
	Player *player = linitial(players);

	player->character = read_character(player->id, READING);
	decide_action(call, action, players);
	return player;
}

static void
rehearse_gift(Call *call)
{
	(void) rehearse(call, optional_flag(call, "by_mail") ? &mail_campaign_action
														 : &grant_campaign_action);
}
SQL_FUNCTION(rehearse_gift);

/* Refuse what would be refused for every character, so that mass_grant() can skip the rest. */
static void
check_campaign(Call *call)
{
	require_initialized(call);
	(void) arg_id(call, "campaign");
	(void) arg_gift(call);
	(void) check_reason(optional_text(call, "reason"));
	if (arg_given(call, "mode"))
		(void) require_row(call->rules->modes, arg_text(call, "mode"), "mode");
}
SQL_FUNCTION(check_campaign);
