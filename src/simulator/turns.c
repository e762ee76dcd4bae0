/*
 * turns.c
 *		Making the calls of a plan for one player in memory.
 *
 * This is the third driver of an action's stages, beside a plain call and a batch.  It loads,
 * decides and saves as they do, but the store has its tables in memory.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "engine/decide.h"
#include "engine/queues.h"
#include "engine/standing.h"
#include "pg/catch.h"
#include "simulator/turns.h"
#include "store/journal.h"
#include "store/memory.h"

/* How far back a simulated player can undo */
#define KEPT_ENTRIES 200

/* One look at the player, or one try of a call */
typedef struct Turn
{
	Simulation *simulation;
	const PlanCall *one;
	const Picked *picked; /* or NULL */
	List *candidates;     /* what a look has found */
	Call call;
	Player *player; /* what a try has decided */
} Turn;

static void
begin_turn(Turn *turn)
{
	const Simulation *simulation = turn->simulation;

	turn->call = turn->one->call;
	turn->call.world = simulation->clock.world;
	turn->call.now = simulation->clock.now;
	turn->call.args[turn->call.nargs++] =
		turn->one->action->party ? simulation->named_in_party : simulation->named_alone;
	if (turn->picked != NULL)
		turn->call.args[turn->call.nargs++] = turn->picked->argument;
}

Player *
load_player(const Simulation *simulation, Call *call)
{
	Player *player = new_player(call, simulation->id);

	player->character = read_character(player->id, READING);
	enter_mode(player, optional_text(call, "mode"));
	return player;
}

/* A call without a pick has one candidate, which is NULL. */
static void
find_candidates(void *argument)
{
	Turn *turn = argument;
	const PlanCall *one = turn->one;

	if (one->requirement.least != NULL || one->requirement.below != NULL || one->pick != NULL)
	{
		Player *player;
		Standing standing;

		begin_turn(turn);
		player = load_player(turn->simulation, &turn->call);
		(void) player_funds(player);
		standing = present_standing(player);
		if (!meets_requirement(&standing, &one->requirement))
			return;
		if (one->pick != NULL)
		{
			turn->candidates = pick_candidates(one->pick, player);
			return;
		}
	}
	turn->candidates = list_make1(NULL);
}

static void
decide_turn(void *argument)
{
	Turn *turn = argument;
	List *players;

	begin_turn(turn);
	players = named_players(&turn->call, turn->one->action);
	turn->player = linitial(players);
	turn->player->character = read_character(turn->player->id, WRITING);
	decide_action(&turn->call, turn->one->action, players);
}

static bool
has_job(Character *character, const Entry *entry)
{
	List *jobs = stored_jobs(open_book(character, entry->mode, BOOK_PROGRESS));

	foreach_ptr(const Job, job, jobs)
	{
		if (job->seq == entry->seq)
			return true;
	}
	return false;
}

/* The journal has only what a cancel or an undo may ask for. */
static void
keep_entry(Player *player)
{
	List *entries;

	insert_entry(player->character, &player->entry);
	if (player->entry.seq % KEPT_ENTRIES != 0)
		return;
	entries = rows_in_memory(&journal_table);
	foreach_ptr(const Entry, entry, entries)
	{
		if (entry->seq <= player->entry.seq - KEPT_ENTRIES &&
			!has_job(read_character(player->id, READING), entry))
			delete_row(&journal_table, entry);
	}
}

/* Returns the refusal, which lasts until the next try, or else NULL. */
static const Refusal *
try_call(Simulation *simulation, const PlanCall *one, const Picked *picked)
{
	MemoryContext caller = MemoryContextSwitchTo(simulation->call_memory);
	const Refusal *refusal;
	Turn turn;

	CHECK_FOR_INTERRUPTS();
	MemoryContextReset(simulation->call_memory);
	turn.simulation = simulation;
	turn.one = one;
	turn.picked = picked;
	refusal = catch_refusal(decide_turn, &turn);
	if (refusal == NULL)
	{
		save_changes(turn.player);
		if (simulation->plan->reads_journal)
			keep_entry(turn.player);
		measure_action(simulation->plan->measures, one->action, &turn.player->entry,
					   picked != NULL && picked->offer != NULL ? picked->offer : one->offer);
		collect_garbage();
		simulation->successes++;
		simulation->clock.now += one->pause;
	}
	MemoryContextSwitchTo(caller);
	return refusal;
}

/* No state of a player would mend it. */
static bool
is_fault_of_plan(const PlanCall *one, const Refusal *refusal)
{
	return refusal->reason == REASON_missing_argument ||
		   (one->pick == NULL &&
			(refusal->reason == REASON_invalid_argument ||
			 refusal->reason == REASON_nothing_to_do ||
			 refusal->reason == REASON_wrong_item_count || refusal->reason == REASON_no_such_key));
}

static void
count_refusal(const Simulation *simulation, const PlanCall *one, const Refusal *refusal)
{
	if (one->must_succeed || is_fault_of_plan(one, refusal))
		refuse_at(one->place, refusal);
	measure_refusal(simulation->plan->measures, refusal);
}

/*
 * Make the call with the first candidate that is not refused.  If there is none, one refusal
 * counts: the first for want of resources, or else the first.
 */
static bool
try_candidates(Simulation *simulation, const PlanCall *one, List *candidates)
{
	const Picked *blamed = NULL;
	bool is_short = false;

	foreach_ptr(const Picked, picked, candidates)
	{
		const Refusal *refusal = try_call(simulation, one, picked);

		if (refusal == NULL)
			return true;
		if (list_length(candidates) == 1)
			count_refusal(simulation, one, refusal);
		else if (blamed == NULL || (!is_short && refusal->reason == REASON_cannot_pay))
		{
			blamed = picked;
			is_short = refusal->reason == REASON_cannot_pay;
		}
	}
	if (blamed != NULL)
		count_refusal(simulation, one, try_call(simulation, one, blamed));
	return false;
}

/* They last until the next look. */
static List *
look(Simulation *simulation, const PlanCall *one)
{
	MemoryContext caller = MemoryContextSwitchTo(simulation->turn_memory);
	const Refusal *refusal;
	Turn turn;

	MemoryContextReset(simulation->turn_memory);
	turn.simulation = simulation;
	turn.one = one;
	turn.picked = NULL;
	turn.candidates = NIL;
	refusal = catch_refusal(find_candidates, &turn);
	if (refusal != NULL)
		count_refusal(simulation, one, refusal);
	MemoryContextSwitchTo(caller);
	return turn.candidates;
}

/* The plan's own draws are apart from those of any action. */
bool
happens(const Simulation *simulation, Habit *habit, const char *place)
{
	Dice dice = {&simulation->clock.world->secret, simulation->id, "", "plan", place};

	CHECK_FOR_INTERRUPTS();
	return habit->chance == DECIMAL_ONE ||
		   draw_below(&dice, ++habit->draws, DECIMAL_ONE) < habit->chance;
}

/* With no candidate of its own, it looks for the best one each time. */
static void
repeat_call(Simulation *simulation, PlanCall *one, List *only)
{
	for (int64 i = 0; i < one->times && simulation->clock.now < simulation->session_ends; i++)
	{
		if (one->per_day > 0 && one->done_today == one->per_day)
			return;
		if (!happens(simulation, &one->habit, one->place))
			continue;
		if (!try_candidates(simulation, one, only != NIL ? only : look(simulation, one)))
			return;
		one->done_today++;
	}
}

void
play_calls(Simulation *simulation, const List *calls, int day)
{
	foreach_ptr(PlanCall, one, calls)
	{
		List *candidates;

		if (one->habit.on_day != NULL && !one->habit.on_day[day])
			continue;
		if (one->pick == NULL || !one->pick->every)
		{
			repeat_call(simulation, one, NIL);
			continue;
		}
		candidates = look(simulation, one);
		foreach_ptr(Picked, picked, candidates)
		{
			List *only = list_make1(picked);

			repeat_call(simulation, one, only);
			list_free(only);
		}
	}
}
