/*
 * player.h
 *		A character in one mode, for the length of a call.
 *
 * Changes are made in memory and noted in the player's journal entry.  save_player()
 * writes them all once the action has been decided, so a refusal at any point before
 * leaves nothing behind.
 */
#ifndef GR_PLAYER_H
#define GR_PLAYER_H

#include "engine/call.h"
#include "store/entry.h"

/* In the counters: how many items have come and gone. */
#define ARRIVALS "arrivals"
#define DEPARTURES "departures"

/* In an entry's notes, before the arrival number of an item that left in the same call */
#define PASSED_NOTE "passed:"

/* A row of an item, a parcel or a claim, as it is stored and as it is to be saved */
typedef struct RowChange
{
	Table *table;
	const void *before;
	const void *after;
} RowChange;

typedef struct Player
{
	Call *call;
	const char *id;
	Character *character;
	const GameMode *mode;
	Entry entry;

	/* In a trade or a party, the next member in id order, round and round; else itself. */
	struct Player *next;

	Tally lapsed;    /* the deadlines that have passed, by resource */
	bool expired;    /* the wallet has lost what is past those */
	bool refilled;   /* the wallet has the energy that is due */
	bool has_income; /* and the income */

	/* The books as the use in hand began, in a game with conditions; see standing.c */
	Tally wallet_before;
	Tally traits_before;
	struct Standing *standing; /* private to player_modifiers.c, as is the next */
	Tally applied;
	Tally cohorts;      /* private to cohorts.c */
	bool terms_checked; /* private to expectations.c */

	/* What has happened since the tracks were last updated, in a game that has some */
	Tally counted[NUM_COUNT_KINDS]; /* by name */
	Tally risen;                    /* all gains, even those that do not count */
	int64 uses_counted;             /* of the call's quantity, so far */
	Tally closed_tracks;            /* private to milestones.c */

	List *jobs; /* private to queues.c */
	bool holds_jobs;
	const char *job_action; /* while a job's loot is rolled, which has draws and luck of its own */

	void *hook_state; /* for whatever has plugged into the hooks */

	/* What is to be saved besides the character and the entry */
	List *row_changes;
	List *used_keys;      /* of UsedKey */
	bool redates_entries; /* earlier entries that are dated after this one take its time */

	List *held_items; /* private to player_items.c */
	bool holds_equipped;
	bool holds_all;
	bool items_expired;
	TimestampTz next_expiry; /* private to expiry.c */
	List *drops;             /* private to loot_notes.c */
	List *dice;              /* private to dice.c */
	Tally luck_changes; /* private to player_luck.c: where each key's latest is in entry.changes */
} Player;

/* player.c */
extern Player *new_player(Call *call, const char *id);
extern void require_character(const Player *player);
extern void enter_mode(Player *player, const char *mode);
extern void copy_books(Player *player);
extern const Entry *arg_entry(Player *player);
extern void count_towards_tracks(Player *player, CountKind kind, const char *name, int64 amount);
extern void note_key(Player *player, const char *prefix, const char *key);
extern TimestampTz latest_time(const Player *player);
extern int party_size(const Player *player);
extern void change_row(Player *player, Table *table, const void *before, const void *after);

extern Tally *player_book(const Player *player, Book book);
extern Tally *player_page(const Player *player, Book book, const char *key);
extern int64 book_number(const Player *player, Book book, const char *key);
extern void record_change(Player *player, Book book, const char *key, int64 before, int64 after);
extern void change_number(Player *player, Book book, const char *key, int64 value);
extern void change_again(Player *player, Book book, const char *key, int64 value);

/* player_wallet.c */
extern Tally *player_wallet(const Player *player);
extern Tally *player_funds(const Player *player);
extern Tally missing_resources(const Player *player, const Tally *cost);
extern Tally lacking_resources(const Player *player, const Tally *resources);
extern int64 room_for(const Player *player, const Resource *resource);
extern void check_none_missing(const Player *player, const Tally *asked, const Tally *missing);
extern void pay(Player *player, const Tally *cost);
extern void take(Player *player, const Tally *resources);
extern void gain(Player *player, const Tally *resources);
extern Tally gain_and_take(Player *player, const Tally *gained, const Tally *taken);
extern Refusal *gain_refusal(const Player *player, const Tally *cost, const Tally *resources);

/* dice.c */
extern Dice make_dice(Player *player, const char *subject, const char *purpose, int64 *attempts);
extern Dice *player_dice(Player *player, const char *subject, const char *purpose);
extern void record_draws(Player *player);

#endif
