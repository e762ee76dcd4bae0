/*
 * simulate.c
 *		simulate_players(): characters who exist only in memory, and follow a plan.
 *
 * The world is made here, from a document and the seed, so nothing is read of the game: neither
 * its secret, nor its switches, nor its other versions.  Players take turns, each from its first
 * day to its last.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "compile/calendar.h"
#include "compile/compile.h"
#include "engine/energy.h"
#include "engine/sql_call.h"
#include "simulator/turns.h"
#include "store/memory.h"

/* The manual gives both, so that a plan can be played for real with the same draws. */
#define SECRET_FORMAT "simulation " INT64_FORMAT
#define ID_FORMAT "player " INT64_FORMAT

/* A session of the game's day, or after the last one the end of that day. */
static TimestampTz
session_time(const PlayPlan *plan, int day, int session)
{
	Settings settings = *plan->rules->settings;
	TimestampTz day_ends = start_of_day(&settings, plan->first_day + day + 1);
	int seconds;

	if (session == list_length(plan->sessions))
		return day_ends;
	seconds = list_nth_int(plan->sessions, session);
	settings.day_starts_at = seconds % SECS_PER_DAY * USECS_PER_SEC;
	return Min(start_of_day(&settings, plan->first_day + day + seconds / SECS_PER_DAY), day_ends);
}

static void
play_session(Simulation *simulation, int day, int session)
{
	PlayPlan *plan = simulation->plan;
	int64 before = -1;

	if ((plan->habit.on_day != NULL && !plan->habit.on_day[day]) ||
		!happens(simulation, &plan->habit, "sessions"))
		return;
	simulation->clock.now = Max(simulation->clock.now, session_time(plan, day, session));
	simulation->session_ends = session_time(plan, day, session + 1);

	/* A round in which nothing was done is the last. */
	for (int64 round = 0; round < plan->rounds && simulation->successes > before; round++)
	{
		before = simulation->successes;
		play_calls(simulation, plan->play, day);
	}
}

/* A pause may have gone past the day's end, but nothing has been done since. */
static void
end_the_day(Simulation *simulation, int day)
{
	MemoryContext caller = MemoryContextSwitchTo(simulation->call_memory);
	Call evening = simulation->clock;

	MemoryContextReset(simulation->call_memory);
	evening.now = session_time(simulation->plan, day, list_length(simulation->plan->sessions)) - 1;
	end_day(simulation->plan->measures, load_player(simulation, &evening));
	MemoryContextSwitchTo(caller);
}

static void
reset_calls(const List *calls, int day)
{
	foreach_ptr(PlanCall, one, calls)
	{
		one->done_today = 0;
		if (day == 0)
			one->habit.draws = 0;
	}
}

/* The character is created at the time of its first session. */
static void
play_life(void *argument)
{
	Simulation *simulation = argument;
	PlayPlan *plan = simulation->plan;

	plan->habit.draws = 0;
	reset_calls(plan->start, 0);

	simulation->clock.now = session_time(plan, 0, 0);
	simulation->session_ends = session_time(plan, 0, list_length(plan->sessions));
	(void) insert_character(simulation->id, plan->rules->settings->first_mode->key,
							tally_of(CREATED, simulation->clock.now));
	for (int day = 0; day < plan->days; day++)
	{
		CHECK_FOR_INTERRUPTS();
		begin_day(plan->measures, simulation->player, day);
		reset_calls(plan->play, day);
		if (day == 0)
			play_calls(simulation, plan->start, day);
		for (int session = 0; session < list_length(plan->sessions); session++)
			play_session(simulation, day, session);
		end_the_day(simulation, day);
	}
}

static void
play_player(Simulation *simulation, int64 number)
{
	Datum id;

	simulation->id = psprintf(ID_FORMAT, number);
	id = CStringGetTextDatum(simulation->id);
	simulation->named_alone = (Argument){"character_id", TEXTOID, id};
	simulation->named_in_party =
		(Argument){"character_ids", TEXTARRAYOID,
				   PointerGetDatum(construct_array(&id, 1, TEXTOID, -1, false, TYPALIGN_INT))};
	with_tables_in_memory(play_life, simulation);
}

static int
arg_size(const Call *call, const char *name, int64 most)
{
	int64 size = arg_at_least(call, name, 1);

	check_quota(size, most, name);
	return (int) size;
}

static MemoryContext
new_scratch(void)
{
	/* The first block is kept through a reset, and has room for most calls. */
	return AllocSetContextCreate(CurrentMemoryContext, "game_rules simulation", (size_t) 64 * 1024,
								 (size_t) 64 * 1024, ALLOCSET_DEFAULT_MAXSIZE);
}

static void
simulate_players(Call *call)
{
	int players = arg_size(call, "players", MAX_SIMULATED_PLAYERS);
	int days = arg_size(call, "days", MAX_SIMULATED_DAYS);
	int64 first_player = arg_at_least(call, "first_player", 1);
	const char *secret = psprintf(SECRET_FORMAT, arg_int(call, "seed"));
	const Ruleset *rules = compile_rules(arg_document(call, "rules"));
	World world = {.initialized = true,
				   .version = 1,
				   .rules = rules,
				   .others.has_had_milestones = rules->milestones.count > 0,
				   .secret = {(const uint8 *) secret, strlen(secret)}};
	PlayPlan plan = {rules, days, .measures = new_measures(players, days)};
	Simulation simulation = {
		&plan, {.world = &world, .rules = rules}, new_scratch(), new_scratch()};
	MemoryContext player_memory = new_scratch();

	read_plan(&plan, arg_json(call, "plan"));
	for (; simulation.player < players; simulation.player++)
	{
		MemoryContext caller = MemoryContextSwitchTo(player_memory);

		play_player(&simulation, first_player + simulation.player);
		MemoryContextSwitchTo(caller);
		MemoryContextReset(player_memory);
	}
	return_measures(plan.measures, (ReturnSetInfo *) ((SqlCall *) call)->fcinfo->resultinfo);
}
SQL_BARE_FUNCTION(simulate_players);
