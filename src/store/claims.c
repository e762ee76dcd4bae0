/*
 * claims.c
 *		The rows of game_rules_data.campaign_claims.
 */
#include "postgres.h"

#include "pg/encoding.h"
#include "rules/digest.h"
#include "rules/quotas.h"
#include "store/claims.h"
#include "store/query.h"

static const Member claim_members[] = {
	MEMBER_OF(Claim, campaign, MEMBER_TEXT, .max = MAX_ID_BYTES),
	MEMBER_OF(Claim, seq, MEMBER_SEQ, .min = 1),
	MEMBER_OF(Claim, claimed_at, MEMBER_TIME),
	{0},
};

Table claim_table = {"campaign_claims", TABLE_OF(Claim, claim_members), .exported_as = "campaigns"};

/* A number above zero by which the audit knows a campaign's name.  It is stored. */
int64
campaign_tag(const char *campaign)
{
	const char *utf8 = to_utf8(campaign);

	return (int64) (digest_of(utf8, strlen(utf8)).words[0] % PG_INT32_MAX) + 1;
}

bool
has_claimed(const Character *owner, const char *campaign)
{
	static Lookup lookup = {&claim_table, "AND campaign = $2", "character_id, campaign"};

	return fetch_row(&lookup, PARAMS(text_param(owner->id), text_param(campaign)), owner->access) !=
		   NULL;
}

/* Raises an error if a mass grant has fixed another gift or mode for the campaign. */
void
check_claim_terms(const Character *owner, const char *campaign, const char *gift, const char *mode)
{
	static Statement query = {"SELECT game_rules_data.check_campaign_terms($1, $2::jsonb, $3)"};
	Selection rows;

	select_rows(&query, PARAMS(text_param(campaign), text_param(gift), text_param(mode)),
				owner->access, &rows);
}
