/*
 * quotas.h
 *		The stated limits, which docs/limits.md lists.
 *
 * A call that passes one raises RG013, and rules that do cannot be published.
 * SQL names a limit as @MAX_PARTY@, which the build replaces; for that, it has
 * to be a whole number or a product of them.
 */
#ifndef GR_QUOTAS_H
#define GR_QUOTAS_H

#define MAX_ID_BYTES 128
#define MAX_KEY_BYTES 100
#define MAX_REASON_BYTES 1024
#define MAX_SECRET_BYTES 64
#define MAX_ARGUMENT_BYTES (1024 * 1024)
#define MAX_BUNDLE_KINDS 1000
#define MAX_BATCH 1000 /* items, attempts or hires in one call */
#define MAX_PARTY 100  /* whatever the rules allow */

/* For parcels.  The game's gifts have room of their own, which no player can fill. */
#define MAX_PARCEL_ITEMS 100
#define MAX_NOTE_BYTES 1024
#define MAX_SENT_PARCELS 1000
#define MAX_AUCTION_DAYS 31 /* so long can a bid be held */
#define MAX_WAITING_MAIL 1000
#define MAX_MAIL_OF_ONE_SENDER 100 /* of those */
#define MAX_WAITING_GIFTS 1000

#define MAX_JOBS 100 /* in one queue, and finished in all queues together */

/* For one list of steps */
#define MAX_STEPS 1000
#define MAX_ROLL_DEPTH 10
#define MAX_DRAWS_IN_CALL 100000

/* For one simulation */
#define MAX_SIMULATED_PLAYERS 10000
#define MAX_SIMULATED_DAYS 3660
#define MAX_SIMULATED_AMOUNTS (32 * 1000 * 1000) /* players, by days, by what is measured */
#define MAX_PLAN_LIST 1000                       /* calls, sessions, goals or names in a pick */
#define MAX_PLAN_REPEATS 100000                  /* times or rounds */

/* For one batch of an operator */
#define MAX_LISTED_CHARACTERS 100000
#define MAX_PRUNED_ENTRIES 1000000

/* For a JSON object whose keys are not a character's own numbers */
#define MAX_RECORD_KEYS 100000

/* For one character in one mode */
#define MAX_RESOURCE_KINDS 2000
#define MAX_ITEMS 100000
#define MAX_ITEM_DATA_BYTES 4096 /* of each, as text in UTF-8 */

/* What the items of one entry may weigh in the view journal, before they are abridged */
#define MAX_LISTED_ITEM_BYTES (240 * 1024 * 1024)

/* One entry or checkpoint, as stored.  PostgreSQL allows a row 1 GiB. */
#define MAX_PACKED_BYTES (1000 * 1000 * 1000)

/* For how long a request id is sure to replay */
#define RETRY_DAYS 14

/* For one import of rules */
#define MAX_DOCUMENT_BYTES (128 * 1024 * 1024)
#define MAX_SHEETS_IMPORTED 1000
#define MAX_IMPORTED_ROWS 200000 /* in each sheet */
#define MAX_VALUES_IN_ROW 100000
#define MAX_LISTED_PROBLEMS 1000

/* How many versions, back from the live one, a large game can read row by row */
#define VERSIONS_IN_PARTS 10

/* For what the rules say */
#define MAX_BONUS_PROPERTIES 16
#define MAX_CONSUMED 100 /* items that one action uses up */
#define MAX_ENHANCEMENT_LEVEL 1000
#define MAX_LOOT_ROLLS 10
#define MAX_LOOT_ITEMS 100    /* from one roll */
#define MAX_LOOT_DEPTH 8      /* tables within each other */
#define MAX_LOOT_DRAWS 10000  /* in one use of a table, with all that it nests */
#define MAX_LOOT_ENTRIES 1000 /* of a table of any kind but weighted */
#define MAX_DAILY_CHALLENGES 100
#define MAX_REFILLING 100 /* kinds of resource */
#define MAX_THEN_SPEND 10 /* resources in a row that stand in for one */

/* Together these keep any sum of weights within an int64. */
#define MAX_WEIGHT INT64CONST(1000000000000)
#define MAX_SHEET_ROWS 1000000

#endif
