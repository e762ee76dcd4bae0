/*
 * wait.h
 *		Waiting for a lock, but not for long.
 */
#ifndef GR_WAIT_H
#define GR_WAIT_H

extern bool try_within(int milliseconds, bool (*work)(void *), void *argument);

#endif
