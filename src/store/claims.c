/*
 * claims.c
 *		The rows of game_rules_data.campaign_claims.
 */
#include "postgres.h"

#include "store/claims.h"
#include "store/query.h"

/* Returns false if the character has claimed that campaign before. */
bool
insert_claim(const Character *owner, const Claim *claim)
{
	static Statement query = {
		"INSERT INTO game_rules_data.campaign_claims (character_id, campaign, seq, claimed_at)"
		" VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"};
	Params params = {0};

	param_text(&params, owner->id);
	param_text(&params, claim->campaign);
	param_int8(&params, claim->seq);
	param_time(&params, claim->claimed_at);
	return write_rows(&query, &params) == 1;
}

/* Raises an error if a mass grant has fixed another gift or mode for the campaign. */
void
check_claim_terms(const Character *owner, const Claim *claim, const char *gift, const char *mode)
{
	static Statement query = {"SELECT game_rules_data.check_campaign_terms($1, $2::jsonb, $3)"};
	Params params = {0};
	Selection rows;

	param_text(&params, claim->campaign);
	param_text(&params, gift);
	param_text(&params, mode);
	select_rows(&query, &params, owner->access, &rows);
}

List *
read_claims(const Character *owner)
{
	static Statement query = {
		"SELECT campaign, seq, claimed_at FROM game_rules_data.campaign_claims"
		" WHERE character_id = $1 ORDER BY campaign"};
	Params params = {0};
	List *claims = NIL;
	Selection rows;

	param_text(&params, owner->id);
	select_rows(&query, &params, owner->access, &rows);
	while (next_row(&rows))
	{
		Claim *claim = palloc(sizeof(Claim));

		claim->campaign = column_text(&rows);
		claim->seq = column_int8(&rows);
		claim->claimed_at = column_int8(&rows);
		claims = lappend(claims, claim);
	}
	return claims;
}
