/*
 * old_router.h
 *		Whether this is a shard that waits for its router to be updated.
 */
#ifndef GR_OLD_ROUTER_H
#define GR_OLD_ROUTER_H

extern bool router_passes_null(void);

#endif
