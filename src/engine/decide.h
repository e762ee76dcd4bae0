/*
 * decide.h
 *		The three stages of an action, for whatever drives them.
 *
 * The driver names the players and loads a character for each.  It then decides,
 * and saves each player if the action is to count.
 */
#ifndef GR_DECIDE_H
#define GR_DECIDE_H

#include "access/tupdesc.h"

#include "engine/action.h"
#include "engine/player_keys.h"

/* A call of an action, on its way through the stages */
typedef struct Request
{
	Call *call;
	const Action *action;
	const char *id; /* or NULL */
	List *players;
	List *holders; /* those whose entries hold the request id and a result */
	bool replayed;
} Request;

/* pipeline.c: the stages with a request id.  The driver loads the characters after the first. */
extern Request open_request(Call *call, const Action *action);
extern void decide_request(Request *request);
extern void save_request(const Request *request);
extern bool result_row(const Request *request, const Player *player, TupleDesc columns, Row *row);

/* decide.c */
extern List *named_players(Call *call, const Action *action);
extern void decide_action(Call *call, const Action *action, List *players);

/* save.c */
extern const UsedKey *save_once_keys(Player *player);
extern void save_changes(Player *player);
extern void save_player(Player *player);

#endif
