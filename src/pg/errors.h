/*
 * errors.h
 *		The SQLSTATEs that the extension raises.
 *
 * The view game_rules.error_codes describes them to users.
 */
#ifndef GR_ERRORS_H
#define GR_ERRORS_H

#define ERRCODE_GR_NOT_INITIALIZED MAKE_SQLSTATE('R', 'G', '0', '0', '1')
#define ERRCODE_GR_INVALID_ARGUMENT MAKE_SQLSTATE('R', 'G', '0', '0', '2')
#define ERRCODE_GR_NOT_FOUND MAKE_SQLSTATE('R', 'G', '0', '0', '3')
#define ERRCODE_GR_INSUFFICIENT_RESOURCES MAKE_SQLSTATE('R', 'G', '0', '0', '4')
#define ERRCODE_GR_NOT_ELIGIBLE MAKE_SQLSTATE('R', 'G', '0', '0', '5')
#define ERRCODE_GR_MAX_LEVEL MAKE_SQLSTATE('R', 'G', '0', '0', '6')
#define ERRCODE_GR_STALE_STATE MAKE_SQLSTATE('R', 'G', '0', '0', '7')
#define ERRCODE_GR_REQUEST_CONFLICT MAKE_SQLSTATE('R', 'G', '0', '0', '8')
#define ERRCODE_GR_MODE_LOCKED MAKE_SQLSTATE('R', 'G', '0', '0', '9')
#define ERRCODE_GR_OUT_OF_RANGE MAKE_SQLSTATE('R', 'G', '0', '1', '0')
#define ERRCODE_GR_UNDO_EXPIRED MAKE_SQLSTATE('R', 'G', '0', '1', '1')
#define ERRCODE_GR_INVALID_RULES MAKE_SQLSTATE('R', 'G', '0', '1', '2')
#define ERRCODE_GR_LIMIT_EXCEEDED MAKE_SQLSTATE('R', 'G', '0', '1', '3')
#define ERRCODE_GR_ALREADY_DONE MAKE_SQLSTATE('R', 'G', '0', '1', '4')

/* A batch also refuses calls with these two of PostgreSQL's own. */
#define ERRCODE_GR_NOT_PERMITTED ERRCODE_INSUFFICIENT_PRIVILEGE
#define ERRCODE_GR_BUSY ERRCODE_T_R_SERIALIZATION_FAILURE

/* A router raises this when it cannot reach a shard. */
#define ERRCODE_GR_SHARD_AWAY ERRCODE_CONNECTION_FAILURE

#endif
