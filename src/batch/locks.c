/*
 * locks.c
 *		The locks of a batch.
 *
 * A batch locks all its characters before its first call, in the order in which a single call
 * locks its own.  So neither ever waits for a smaller id than one that it holds, and they cannot
 * deadlock.  Only a character that is locked already costs a subtransaction, to wait in.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/guc.h"
#include "utils/timestamp.h"

#include "batch/locks.h"
#include "engine/decide.h"
#include "pg/wait.h"

/*
 * A once key is known only when its call has been decided, so those of a batch come in no order.
 * Giving way almost at once keeps them from deadlocking.
 */
#define KEY_WAIT_MS 10

typedef struct NamedCharacter
{
	const char *id;
	bool busy;
	bool locked;       /* if it is neither, it did not exist */
	Character *unused; /* as it was locked, until a call takes it */
} NamedCharacter;

static int batch_wait;

void
define_batch_wait(void)
{
	DefineCustomIntVariable(
		"game_rules.batch_wait", "Sets how long a batch waits for the locks of its characters.",
		"The calls of those that it then lacks are refused as busy.", &batch_wait, 250, 0,
		PG_INT32_MAX, PGC_USERSET, GUC_UNIT_MS, NULL, NULL, NULL);
}

static bool
wait_for_character(void *argument)
{
	NamedCharacter *named = argument;

	named->unused = read_character(named->id, WRITING);
	return true;
}

/* Returns how many microseconds it waited. */
static int64
lock_character(NamedCharacter *named, int64 patience)
{
	int64 waited = 0;

	named->unused = lock_character_if_free(named->id);
	if (named->unused == NULL && character_exists(named->id))
	{
		TimestampTz start = GetCurrentTimestamp();

		named->busy =
			patience < 1000 || !try_within((int) (patience / 1000), wait_for_character, named);
		waited = Max(GetCurrentTimestamp() - start, 0);
	}
	named->locked = !named->busy && named->unused != NULL;
	return waited;
}

static int
compare_ids(const ListCell *a, const ListCell *b)
{
	return strcmp(lfirst(a), lfirst(b));
}

/* The ids may repeat. */
Locks
lock_characters(List *ids)
{
	Locks locks = {.characters = palloc0(list_length(ids) * sizeof(NamedCharacter))};
	int64 patience = batch_wait * INT64CONST(1000);
	const char *last = "";

	list_sort(ids, compare_ids);
	foreach_ptr(const char, id, ids)
	{
		CHECK_FOR_INTERRUPTS();
		if (strcmp(id, last) == 0)
			continue;
		locks.characters[locks.count].id = last = id;
		patience -= lock_character(&locks.characters[locks.count++], patience);
	}
	return locks;
}

static int
compare_with_named(const void *id, const void *named)
{
	return strcmp(id, ((const NamedCharacter *) named)->id);
}

static NamedCharacter *
find_named(const Locks *locks, const Player *player)
{
	NamedCharacter *named = bsearch(player->id, locks->characters, locks->count,
									sizeof(NamedCharacter), compare_with_named);

	Assert(named != NULL);
	return named;
}

/* The call will be sent again, so its characters' later calls must not overtake it. */
static void
refuse_as_busy(const Locks *locks, List *players, const Player *cause)
{
	foreach_ptr(const Player, player, players)
		find_named(locks, player)->busy = true;
	refuse(REASON_busy,
		   "character \"%s{character_id}\" is busy" HINT "Nothing was done. Send the call again.",
		   cause->id);
}

/* Give each player its character as the earlier calls have left it, or NULL if there is none. */
void
load_players(const Locks *locks, List *players)
{
	foreach_ptr(Player, player, players)
	{
		NamedCharacter *named = find_named(locks, player);

		if (named->busy)
			refuse_as_busy(locks, players, player);
		if (named->locked)
			player->character = named->unused ? named->unused : read_character(named->id, WRITING);
		named->unused = NULL;
	}
}

typedef struct Taking
{
	Player *player;
	const UsedKey *lost;
} Taking;

static bool
take_keys(void *argument)
{
	Taking *taking = argument;

	taking->lost = save_once_keys(taking->player);
	return taking->lost == NULL;
}

/* Write the once keys of a decided call, or refuse it and write none. */
void
take_keys_soon(const Locks *locks, List *players)
{
	Taking taking = {linitial(players)}; /* only steps use keys, and they are for one player */

	if (taking.player->used_keys == NIL || try_within(KEY_WAIT_MS, take_keys, &taking))
		return;
	if (taking.lost != NULL)
		refuse_used_key(taking.lost);
	refuse_as_busy(locks, players, taking.player);
}
