/*
 * adoption.c
 *		The opening entry of a character that comes from an existing game.
 *
 * The book of records notes each part that has been adopted.  No reset or prune
 * clears that book, so an import can be run again at any time.  Retired keys are
 * welcome here: an old game's players hold things that are no longer given out.
 */
#include "postgres.h"

#include "engine/energy.h"
#include "engine/item_spec.h"
#include "engine/pipeline.h"
#include "engine/player_items.h"
#include "engine/traits.h"
#include "rules/formulas.h"
#include "store/erased.h"
#include "store/player_tables.h"

static const char *
adoption_record(const Player *player)
{
	return psprintf("adopted:%s:%d", player->mode->key,
					arg_given(player->call, "part") ? arg_batch(player->call, "part") : 1);
}

/* Create and lock the character, unless its id has been erased. */
static bool
admit_newcomer(Player *player, const char *first_mode)
{
	bool created;

	if (erased_at_seq(player->id) != NOT_ERASED)
		return false;
	created = insert_character(player->id, first_mode, tally_of(CREATED, player->call->now));
	player->character = read_character(player->id, WRITING);
	if (erased_at_seq(player->id) == NOT_ERASED)
		return true;

	/* It was an erasure that we waited for. */
	if (created)
		(void) delete_all_rows(&character_table, player->id);
	return false;
}

/*
 * Returns the mode to adopt into, or NULL if that has been done or the character
 * erased.  The default cannot be the active mode, which changes.
 */
static void
prepare_adoption(Call *call)
{
	Player *player = new_player(call, arg_id(call, "character_id"));
	const char *first_mode;
	bool done = true;
	Row row = {0};

	require_initialized(call);
	first_mode = call->rules->settings->first_mode->key;
	if (admit_newcomer(player, first_mode))
	{
		require_character(player);
		enter_mode(player, arg_given(call, "mode") ? arg_text(call, "mode") : first_mode);
		done = tally_get(player_book(player, BOOK_RECORDS), adoption_record(player)) != 0;
	}
	put_text(&row, done ? NULL : player->mode->key);
	return_row(call, &row);
}
SQL_FUNCTION(prepare_adoption);

/* An object argument.  NULL is an empty one, as an aggregate of no rows gives. */
static JsonRecord
optional_record(const Call *call, const char *name)
{
	return arg_given(call, name) ? arg_record(call, name) : open_record(NULL, name);
}

/*
 * The old game's amount of an energy takes the place of what the bar holds, and
 * refills from now.  All clocks are set before the wallet is opened, which would fill it.
 */
static void
empty_bars(Player *player, List *refilling)
{
	Tally held = {0};

	foreach_ptr(const Resource, resource, refilling)
		restart_bar(player, resource->key);
	foreach_ptr(const Resource, resource, refilling)
		tally_set(&held, resource->key,
				  Min(tally_get(player_wallet(player), resource->key), resource->refill_up_to));
	take(player, &held);
}

/* Unlike a bundle, this may hold nulls, as an old table does, and zero empties a bar. */
static void
adopt_resources(Call *call, Player *player)
{
	JsonRecord record = optional_record(call, "resources");
	List *keys = record_keys(&record, MAX_RECORD_KEYS);
	Tally resources = {0};
	List *refilling = NIL;

	foreach_ptr(const char, key, keys)
	{
		const Resource *resource = require_row(call->rules->resources, key, "resource");

		tally_set(&resources, resource->key,
				  record_optional_int(&record, resource->key, 0, PG_INT64_MAX));
		if (resource->refill_up_to > 0 && !resource->retired &&
			record_member(&record, resource->key) != NULL)
			refilling = lappend(refilling, unconstify(Resource *, resource));
	}
	empty_bars(player, refilling);
	gain(player, &resources);
}

static void
wear(Player *player, GameItem *item, const JsonRecord *record, const Slot *slot)
{
	const ItemTemplate *kind = item_template(player, item);

	check_record(kind->slot != NULL && strcmp(slot->accepts, kind->slot) == 0, record,
				 "equipped_slot", "be a slot that the item fits");
	check_record(items_in_the_way(player, item, slot) == NIL, record, "equipped_slot",
				 "be a slot that is free");
	put_on(player, item, slot);
}

static void
adopt_item(Call *call, Player *player, const JsonbValue *element)
{
	JsonRecord record = open_record(element, "an item");
	const char *id = record_optional_text(&record, "item_id");
	const char *slot;
	ItemSpec spec;
	GameItem *item;

	if (id != NULL)
		record.name = psprintf("item \"%s\"", check_id(id, "item_id"));
	spec = read_item_spec(call->rules, &record);
	item = create_specified_item(player, id, &spec);
	item->locked = record_flag(&record, "locked");
	slot = record_optional_text(&record, "equipped_slot");
	if (slot != NULL)
		wear(player, item, &record, require_row(call->rules->slots, slot, "slot"));
	close_record(&record);
}

/* The old game's curve may differ from these rules, and nobody loses a level or XP by that. */
static void
adopt_experience(Call *call, Player *player)
{
	Experience to = player_experience(player);

	if (arg_given(call, "level"))
	{
		to.level = (int32) arg_int(call, "level");
		to.xp = require_level(call->rules, to.level)->total_xp;
	}
	if (arg_given(call, "xp"))
	{
		to.xp = arg_at_least(call, "xp", 0);
		to.level = Max(to.level, level_for_xp(call->rules, to.xp));
	}
	if (arg_given(call, "job_xp"))
		to.job_xp = arg_at_least(call, "job_xp", 0);
	change_experience(player, to);
}

static void
adopt_stats(Call *call, Player *player)
{
	JsonRecord record = optional_record(call, "stats");
	List *keys = record_keys(&record, MAX_RECORD_KEYS);

	foreach_ptr(const char, key, keys)
	{
		const Stat *stat = require_row(call->rules->stats, key, "stat");

		if (record_member(&record, stat->key) != NULL)
			change_stat(player, stat,
						record_int(&record, stat->key, stat->min_value, stat->max_value));
	}
}

static void
name_character(void *id)
{
	errcontext("while adopting character \"%s\"", (const char *) id);
}

static void
adopt_character(Call *call, Player *player)
{
	ErrorContextCallback context = {error_context_stack, name_character,
									unconstify(char *, player->id)};
	List *items = NIL;

	error_context_stack = &context;
	change_number(player, BOOK_RECORDS, adoption_record(player), 1);
	adopt_resources(call, player);
	adopt_experience(call, player);
	adopt_stats(call, player);

	if (arg_given(call, "items"))
		items = json_elements(json_root(arg_json(call, "items")), "items", MAX_BATCH);
	foreach_ptr(const JsonbValue, element, items)
		adopt_item(call, player, element);
	error_context_stack = context.previous;
}
SQL_ACTION(adopt_character, .by_operator = true, .no_switch = true);
