/*
 * claims.h
 *		The rows of game_rules_data.campaign_claims.
 */
#ifndef GR_CLAIMS_H
#define GR_CLAIMS_H

#include "store/characters.h"

typedef struct Claim
{
	const char *campaign;
	int64 seq; /* the entry that paid it, which may have been pruned */
	TimestampTz claimed_at;
} Claim;

/* In the notes of the entry that paid a claim: its campaign_tag() */
#define CAMPAIGN_NOTE "campaign"

extern Table claim_table;

extern int64 campaign_tag(const char *campaign);
extern bool has_claimed(const Character *owner, const char *campaign);
extern void check_claim_terms(const Character *owner, const char *campaign, const char *gift,
							  const char *mode);

#endif
