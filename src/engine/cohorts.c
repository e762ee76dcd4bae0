/*
 * cohorts.c
 *		Which cohort of each experiment a player is in.
 *
 * Nothing is stored, and so this must never change: the first eight bytes of the SHA-256
 * of "EXPERIMENT/ID" in UTF-8, modulo the sum of the weights, with the cohorts in order of
 * their keys.
 */
#include "postgres.h"

#include "engine/cohorts.h"
#include "pg/encoding.h"
#include "rules/digest.h"

static const Cohort *
draw_cohort(const Player *player, const char *experiment)
{
	const char *message = to_utf8(psprintf("%s/%s", experiment, player->id));
	int count;
	const Cohort *cohort = find_run(player->call->rules->cohorts, experiment, experiment, &count);
	uint64 total = cohort->weight;
	uint64 draw;

	for (int i = 1; i < count; i++)
		total += cohort[i].weight;
	draw = digest_of(message, strlen(message)).words[0] % total;
	for (; draw >= (uint64) cohort->weight; cohort++)
		draw -= cohort->weight;
	return cohort;
}

/* Whether it is retired makes no difference, since a past version may be asking. */
bool
is_in_cohort(const Player *player, const Cohort *cohort)
{
	const Cohort *first = player->call->rules->cohorts.rows;
	Tally *known = &unconstify(Player *, player)->cohorts;

	if (tally_get_or(known, cohort->experiment, -1) < 0)
		tally_put(known, cohort->experiment, draw_cohort(player, cohort->experiment) - first);
	return first + tally_get(known, cohort->experiment) == cohort;
}

/* Whether a row that names these cohorts is.  One that names none is for everyone. */
bool
is_for_player(const Player *player, const Tally *cohorts)
{
	foreach_count(name, cohorts)
	{
		const Cohort *cohort = find_row(player->call->rules->cohorts, name->key);

		if (cohort != NULL && is_in_cohort(player, cohort))
			return true;
	}
	return cohorts->size == 0;
}
