/*
 * metrics.c
 *		Counting what an adventuring character does: for good, for the day, and
 *		towards the next reset.
 */
#include "postgres.h"

#include "adventure/adventure.h"
#include "compile/calendar.h"
#include "engine/pipeline.h"

STORED_CLOCK(counted_day, BOOK_COUNTERS, COUNTED_DAY, present_day);

static const char *
total_key(Metric metric)
{
	return psprintf("total:%s", metric_names[metric]);
}

static const char *
today_key(Metric metric)
{
	return psprintf("today:%s", metric_names[metric]);
}

/* In the counters: the gold earned since the last reset of this rank or higher. */
const char *
earned_key(Reset reset)
{
	return psprintf("earned:%s", reset_names[reset]);
}

/* A Julian day, and so above zero.  It never goes back, even if the clock does. */
int64
player_day(const Player *player)
{
	int64 today = present_day(player, COUNTED_DAY);

	return Max(today, tally_get(player_book(player, BOOK_COUNTERS), COUNTED_DAY));
}

TimestampTz
player_day_ends(const Player *player)
{
	return start_of_day(player->call->rules->settings,
						Min(player_day(player), TIMESTAMP_END_JULIAN - 3) + 1);
}

int64
metric_today(const Player *player, Metric metric)
{
	const Tally *counters = player_book(player, BOOK_COUNTERS);

	return tally_get(counters, COUNTED_DAY) == player_day(player)
			   ? tally_get(counters, today_key(metric))
			   : 0;
}

static void
add_to_counter(Tally *counters, const char *key, int64 amount)
{
	tally_set(counters, key, saturating_add(tally_get(counters, key), amount));
}

void
count_metric(Player *player, Metric metric, int64 amount)
{
	Tally *counters = player_book(player, BOOK_COUNTERS);
	int64 day;

	count_towards_tracks(player, COUNT_METRIC, metric_names[metric], amount);
	if (!is_adventuring(player))
		return;

	day = player_day(player);
	if (tally_get(counters, COUNTED_DAY) != day)
	{
		tally_set(counters, COUNTED_DAY, day);
		for (Metric each = 0; each < NUM_COUNTED_METRICS; each++)
			tally_set(counters, today_key(each), 0);
	}
	add_to_counter(counters, total_key(metric), amount);
	add_to_counter(counters, today_key(metric), amount);

	if (metric == METRIC_GOLD_EARNED)
	{
		add_to_counter(counters, earned_key(RESET_PRESTIGE), amount);
		add_to_counter(counters, earned_key(RESET_TRANSCENDENCE), amount);
	}
}

static int64
count_open_zones(const Player *player)
{
	int64 count = 0;

	foreach_row(zone, player->mode->zones)
		count += !zone->offer.retired && zone_is_open(player_book(player, BOOK_PROGRESS), zone);
	return count;
}

static int64
count_complete_sets(Player *player)
{
	Roster roster = player_roster(player);
	int64 count = 0;

	foreach_row(set, player->mode->equipment_sets)
		count += set_is_complete(player->call->rules, &roster, set);
	return count;
}

int64
player_metric(Player *player, Metric metric)
{
	switch (metric)
	{
		case METRIC_POWER:
			return player_power(player);
		case METRIC_INCOME:
			return stored_income_rate(player) / RATE_ONE;
		case METRIC_ZONES:
			return count_open_zones(player);
		case METRIC_SETS:
			return count_complete_sets(player);
		default:
			return tally_get(player_book(player, BOOK_COUNTERS), total_key(metric));
	}
}

static void
lifetime_records(Call *call, Player *player)
{
	foreach_row(mode, call->rules->modes)
	{
		const Tally *counters = open_book(player->character, mode->key, BOOK_COUNTERS);

		for (Metric metric = 0; metric < NUM_COUNTED_METRICS; metric++)
		{
			Row row = {0};

			put_text(&row, mode->key);
			put_text(&row, metric_names[metric]);
			put_int(&row, tally_get(counters, total_key(metric)));
			if (tally_get(counters, total_key(metric)) > 0)
				return_row(call, &row);
		}
	}
}
SQL_READ(lifetime_records);
