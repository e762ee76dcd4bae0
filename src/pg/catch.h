/*
 * catch.h
 *		Catching a refusal without raising an error.
 */
#ifndef GR_CATCH_H
#define GR_CATCH_H

struct Refusal;

extern const struct Refusal *catch_refusal(void (*work)(void *), void *argument);

/* For raise_refusal() */
extern void throw_to_catcher(const struct Refusal *refusal);

#endif
