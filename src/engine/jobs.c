/*
 * jobs.c
 *		What a job gives: fixing that as it is queued, and giving it as it is collected.
 *
 * Only its loot is left open.  That is rolled at the end, so that a cancelled job makes
 * no draw, but from the table and under the modifiers of the start.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "engine/action.h"
#include "engine/deadlines.h"
#include "engine/jobs.h"
#include "engine/player_modifiers.h"
#include "engine/timeline.h"
#include "engine/traits.h"
#include "rules/offer.h"
#include "store/pack.h"

static const ModifierTarget loot_targets[] = {MODIFIES_REWARD, MODIFIES_LOOT_CHANCE,
											  MODIFIES_LOOT_ROLLS};

/* How long the action would take the player: at least a second. */
int32
job_seconds(const Player *player, const Offer *action)
{
	Product length =
		modified(action->seconds, player_modifiers(player, MODIFIES_DURATION, action->queue->key));

	return (int32) Max(Min(product_saturate(&length, ROUND_UP), PG_INT32_MAX), 1);
}

/* A book has no negative numbers, so those go under another prefix. */
static void
put_term(Tally *terms, const char *prefix, const char *if_negative, const char *key, int64 value)
{
	tally_set(terms, psprintf("%s%s", value < 0 ? if_negative : prefix, key),
			  value < 0 ? -value : value);
}

static void
put_terms(Tally *terms, const char *prefix, const Tally *amounts)
{
	foreach_count(amount, amounts)
		put_term(terms, prefix, JOB_LOWERS, amount->key, amount->value);
}

static void
put_loot_terms(Tally *terms, const Player *player, const LootTable *table)
{
	Audience *audience = player_audience(player);

	tally_put(terms, psprintf(JOB_ROLLS "%s", table->key), Max(player->call->now, 1));
	for (size_t i = 0; i < lengthof(loot_targets); i++)
	{
		foreach_modifier(modifier, audience->rules->modifier_index.by_target[loot_targets[i]])
		{
			if (!modifier_holds(audience, modifier))
				continue;
			tally_put(terms,
					  psprintf(JOB_FACTOR "%07d/%s/%s/%s/%s",
							   (int) (modifier - audience->rules->modifiers.rows), modifier->key,
							   modifier_target_names[modifier->target],
							   modifier->exclusive_group ? modifier->exclusive_group : "",
							   modifier->subject ? modifier->subject : ""),
					  modifier->factor + 1);
			put_term(terms, JOB_PLUS, JOB_MINUS, modifier->key, modifier->plus);
		}
	}
}

/* The player has paid.  That counts towards tracks only when the job is collected. */
void
start_job(Player *player, const Offer *action, const Tally *reward, int64 xp)
{
	Tally terms = {0};

	tally_put(&terms, psprintf(JOB_DOES "%s/%s", action->queue->key, action->key),
			  job_seconds(player, action));
	put_terms(&terms, JOB_PAID, &player->entry.paid);
	tally_set(&terms, JOB_TOOK, action->consumed);
	put_terms(&terms, JOB_SPENT, &player->counted[COUNT_SPENT]);
	put_terms(&terms, JOB_GIVES, reward);
	put_terms(&terms, JOB_MAKES, action->reward_items);
	tally_set(&terms, JOB_XP, xp);
	put_terms(&terms, JOB_RAISES, action->stats);
	if (action->loot_table != NULL)
		put_loot_terms(&terms, player, action->loot_table);
	add_job(player, terms);

	player->counted[COUNT_SPENT] = (Tally){0};
	player->uses_counted = 1;
}

static Tally *
kept_terms(const Job *job, const char *prefix)
{
	Tally *terms = palloc(sizeof(Tally));

	*terms = job_terms(job, prefix);
	return terms;
}

/* The action as it was when the job was queued. */
const Offer *
job_offer(const Call *call, const Job *job)
{
	Offer *offer = palloc(sizeof(Offer));
	Tally *stats = kept_terms(job, JOB_RAISES);
	Tally lowered = job_terms(job, JOB_LOWERS);
	Tally table = job_terms(job, JOB_ROLLS);

	*offer = (Offer){job->action,
					 .reward = kept_terms(job, JOB_GIVES),
					 .reward_items = kept_terms(job, JOB_MAKES),
					 .xp = tally_get(&job->terms, JOB_XP),
					 .stats = stats,
					 .loot_table = table.size > 0
									   ? loot_table_at(call, table.counts->key, table.counts->value)
									   : NULL};
	prepare_offer(offer, OFFER_ACTION, "action");
	(void) tally_add_all(stats, &lowered, -1);
	foreach_count(items, offer->reward_items)
		offer->items = saturating_add(offer->items, items->value);
	return offer;
}

/* The text up to the next slash, or NULL if there is none before it.  This moves past the slash. */
static const char *
next_part(const char **text)
{
	const char *start = *text;
	size_t length = strcspn(start, "/");

	unpack_check(start[length] == '/');
	*text += length + 1;
	return length > 0 ? pnstrdup(start, length) : NULL;
}

/* NUM_MODIFIER_TARGETS if it is none of them. */
static ModifierTarget
loot_target(const char *name)
{
	for (size_t i = 0; i < lengthof(loot_targets); i++)
	{
		if (same_text(name, modifier_target_names[loot_targets[i]]))
			return loot_targets[i];
	}
	return NUM_MODIFIER_TARGETS;
}

/* The modifier of one JOB_FACTOR term, with no conditions. */
static Modifier
kept_modifier(const Job *job, const Count *term)
{
	const char *rest = term->key;
	Modifier modifier = {.factor = term->value - 1, .starts_at = DT_NOBEGIN, .ends_at = DT_NOEND};

	(void) next_part(&rest);
	modifier.key = next_part(&rest);
	modifier.target = loot_target(next_part(&rest));
	modifier.exclusive_group = next_part(&rest);
	modifier.subject = *rest != '\0' ? rest : NULL;
	unpack_check(modifier.key != NULL && modifier.target != NUM_MODIFIER_TARGETS &&
				 (modifier.subject || modifier.target == MODIFIES_REWARD));
	modifier.plus = tally_get(&job->terms, psprintf(JOB_PLUS "%s", modifier.key)) -
					tally_get(&job->terms, psprintf(JOB_MINUS "%s", modifier.key));
	return modifier;
}

/* Rules whose only modifiers are those of the job's loot, as they were. */
static const Ruleset *
loot_rules(const Ruleset *live, const Job *job)
{
	Ruleset *rules = memcpy(palloc(sizeof(Ruleset)), live, sizeof(Ruleset));
	Tally factors = job_terms(job, JOB_FACTOR);

	rules->modifiers = (__typeof__(rules->modifiers)){palloc(factors.size * sizeof(Modifier))};
	foreach_count(term, &factors)
		rules->modifiers.rows[rules->modifiers.count++] = kept_modifier(job, term);
	rules->modifier_index = index_modifiers(rules);
	return rules;
}

/* Refuse an imported job that could not be collected or cancelled under these rules. */
void
check_job(const Player *player, const Job *job)
{
	const Ruleset *rules = player->call->rules;
	const Offer *offer = job_offer(player->call, job);
	Tally paid = job_terms(job, JOB_PAID);

	unpack_check(job->seq >= 1 && job->seq <= player->character->seq &&
				 (job->ends_at == DT_NOEND || job->ends_at <= LAST_DEADLINE));
	foreach_count(part, &paid)
		(void) require_row(rules->resources, part->key, "resource");
	foreach_count(part, offer->reward)
		(void) require_row(rules->resources, part->key, "resource");
	foreach_count(stat, offer->stats)
		(void) require_row(rules->stats, stat->key, "stat");
	foreach_count(items, offer->reward_items)
		(void) require_row(rules->item_templates, items->key, "item template");
	check_quota(offer->items, MAX_BATCH, "items in one call");
	(void) loot_rules(rules, job);
}

/* The offer is the job's own.  What does not fit is left out, or the job would stay for ever. */
void
collect_job(Player *player, Job *job, const Offer *offer, Outcome *outcome)
{
	const Call *call = player->call;
	Tally spent = job_terms(job, JOB_SPENT);
	int64 xp = Min(offer->xp, PG_INT64_MAX - player_experience(player).xp);
	Tally reward = {0};

	foreach_count(part, offer->reward)
	{
		if (require_row(call->rules->resources, part->key, "resource")->ends_at > call->now)
			tally_put(&reward, part->key, part->value);
	}

	player->job_action = job->action;
	if (offer->loot_table != NULL)
		fix_modifiers(player, loot_rules(call->rules, job));
	run_steps(player, add_giving_steps(NIL, call, offer, reward, xp, 1), outcome);
	fix_modifiers(player, NULL);
	player->job_action = NULL;

	if (call->rules->track_index.counts)
		count_towards_tracks(player, COUNT_ACTION, custom_name(job->action), 1);
	foreach_count(part, &spent)
		count_towards_tracks(player, COUNT_SPENT, part->key, part->value);
	remove_job(player, job);
}
