/*
 * player.c
 *		A character in one mode, and its books.
 */
#include "postgres.h"

#include "engine/hooks.h"
#include "engine/player.h"
#include "store/journal.h"

Hooks hooks;

/* The caller goes on to read its character and enter a mode. */
Player *
new_player(Call *call, const char *id)
{
	Player *player = palloc0(sizeof(Player));

	player->call = call;
	player->id = id;
	player->next = player;
	return player;
}

void
require_character(const Player *player)
{
	require_initialized(player->call);
	if (player->character == NULL)
		refuse(REASON_no_such_character,
			   "character \"%s{character_id}\" does not exist" HINT
			   "Create it with game_rules.create_character().",
			   player->id);
}

/* NULL names the active mode.  Items, dice and energy belong to a mode, so this comes before them.
 */
void
enter_mode(Player *player, const char *mode)
{
	Assert(player->held_items == NIL && player->dice == NIL && !player->expired);
	player->mode =
		require_row(player->call->rules->modes, mode ? mode : player->character->mode, "mode");
	copy_books(player);
}

/* Keep what conditions are read from, before a use changes it. */
void
copy_books(Player *player)
{
	const Call *call = player->call;

	if (player->character == NULL ||
		!(call->rules->modifier_index.has_requirements || call->world->others.has_had_milestones ||
		  call->world->others.timed_have_requirements))
		return;
	player->wallet_before = tally_copy(player_book(player, BOOK_WALLET));
	player->traits_before = tally_copy(player_book(player, BOOK_TRAITS));
}

/* The journal entry that the call's seq names.  The player enters that entry's mode. */
const Entry *
arg_entry(Player *player)
{
	int64 seq = arg_int(player->call, "seq");
	const Entry *entry = read_entry(player->character, seq);

	if (entry == NULL)
		refuse(REASON_no_such_entry,
			   "character \"%s{character_id}\" has no journal entry %lld{seq}%s" HINT
			   "game_rules.history() lists the entries that have not been pruned.",
			   player->id, (long long) seq,
			   seq > 0 && is_folded(player->character, seq) ? ", since it has been pruned" : "");
	if (arg_given(player->call, "mode") && strcmp(entry->mode, player->mode->key) != 0)
		refuse(REASON_invalid_argument,
			   "entry %lld{seq} is of mode \"%s{mode}\", not \"%s\"" HINT "Leave out the mode.",
			   (long long) seq, entry->mode, player->mode->key);
	enter_mode(player, entry->mode);
	return entry;
}

/* Change the counters in place, and any other book through the functions below. */
Tally *
player_book(const Player *player, Book book)
{
	return open_book(player->character, player->mode->key, book);
}

/* This reads no more of a large book than the page that has the key. */
Tally *
player_page(const Player *player, Book book, const char *key)
{
	return open_page(player->character, player->mode->key, book, key);
}

int64
book_number(const Player *player, Book book, const char *key)
{
	return tally_get(player_page(player, book, key), key);
}

/* Change a number that reads as "before" now, even if it is absent, and journal that. */
void
record_change(Player *player, Book book, const char *key, int64 before, int64 after)
{
	Change *change;

	if (before == after)
		return;

	write_in_book(player_page(player, book, key), book, key, after);
	change = palloc(sizeof(Change));
	*change = (Change){book, key, before, after};
	player->entry.changes = lappend(player->entry.changes, change);
}

/* The same, for a number that starts at zero. */
void
change_number(Player *player, Book book, const char *key, int64 value)
{
	record_change(player, book, key, book_number(player, book, key), value);
}

/*
 * The same, for one that a call may change thousands of times.  The entry has a run
 * of changes as one, but shows each fall to zero.
 */
void
change_again(Player *player, Book book, const char *key, int64 value)
{
	for (int i = list_length(player->entry.changes) - 1; i >= 0; i--)
	{
		Change *change = list_nth(player->entry.changes, i);

		if (change->book != book || strcmp(change->key, key) != 0)
			continue;
		if (change->after == 0)
			break;
		change->after = value;
		write_in_book(player_page(player, book, key), book, key, value);
		return;
	}
	change_number(player, book, key, value);
}

void
count_towards_tracks(Player *player, CountKind kind, const char *name, int64 amount)
{
	if (player->call->rules->track_index.countings[kind].count > 0)
		tally_raise(&player->counted[kind], name, amount);
}

/* Record that a row of the rules, such as a modifier, had a part in the entry. */
void
note_key(Player *player, const char *prefix, const char *key)
{
	size_t length = strlen(prefix);
	char *note = palloc(length + strlen(key) + 1);

	/* This is on the path of many actions, where psprintf() would show. */
	memcpy(note, prefix, length + 1);
	memcpy(note + length, key, strlen(key) + 1);
	tally_put(&player->entry.notes, note, 1);
}

/* A clock that goes back brings no period round again. */
TimestampTz
latest_time(const Player *player)
{
	return Max(player->call->now, player->character->last_entry_at);
}

int
party_size(const Player *player)
{
	int size = 1;

	for (const Player *member = player->next; member != player; member = member->next)
		size++;
	return size;
}

/* A row is to be inserted (with no "before"), updated, or deleted (with no "after"). */
void
change_row(Player *player, Table *table, const void *before, const void *after)
{
	RowChange *change = palloc(sizeof(RowChange));

	Assert(before != NULL || after != NULL);
	*change = (RowChange){table, before, after};
	player->row_changes = lappend(player->row_changes, change);
}
