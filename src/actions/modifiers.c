/*
 * modifiers.c
 *		The modifiers that a character has now, and its cohorts.
 */
#include "postgres.h"

#include "miscadmin.h"

#include "engine/cohorts.h"
#include "engine/deadlines.h"
#include "engine/pipeline.h"
#include "engine/player_modifiers.h"
#include "rules/conditions.h"

static void
active_modifiers(Call *call, Player *player)
{
	Audience *audience = player_audience(player);

	(void) player_wallet(player);
	foreach_row(modifier, call->rules->modifiers)
	{
		Tally required = {0};
		TimestampTz held_until;
		Row row = {0};

		CHECK_FOR_INTERRUPTS();
		if (!is_active_modifier(audience, modifier))
			continue;
		add_required_resources(call->rules, &modifier->requirement, &required);
		held_until =
			Min(first_deadline(player, &required), worn_until(player, &modifier->requirement));
		put_text(&row, modifier->key);
		put_text(&row, modifier_target_names[modifier->target]);
		put_text(&row, modifier->subject);
		put_decimal(&row, modifier->plus);
		put_decimal(&row, modifier->factor);
		put_finite_time(&row, Min(modifier->ends_at, held_until));
		return_row(call, &row);
	}
}
SQL_READ(active_modifiers);

static void
return_cohorts(Call *call, const Player *player, bool with_retired)
{
	foreach_row(cohort, call->rules->cohorts)
	{
		Row row = {0};

		if ((cohort->retired && !with_retired) || !is_in_cohort(player, cohort))
			continue;
		put_text(&row, cohort->experiment);
		put_text(&row, cohort->key);
		return_row(call, &row);
	}
}

static void
cohorts_of(Call *call, Player *player)
{
	return_cohorts(call, player, false);
}
SQL_READ(cohorts_of);

/* The character need not exist. */
static void
all_cohorts_of(Call *call)
{
	return_cohorts(call, new_player(call, arg_text(call, "character_id")), true);
}
SQL_FUNCTION(all_cohorts_of);
