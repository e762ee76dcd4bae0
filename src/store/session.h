/*
 * session.h
 *		The bracket around any use of the store.
 */
#ifndef GR_SESSION_H
#define GR_SESSION_H

/* In between, the current memory context is one that store_close() deletes. */
extern void store_open(void);
extern void store_close(void);

/*
 * A reader sees everything as of its calling statement.  A writer, having waited
 * for a lock, must see what was committed meanwhile.
 */
typedef enum Access
{
	READING,
	WRITING
} Access;

#endif
