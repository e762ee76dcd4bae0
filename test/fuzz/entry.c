/*
 * entry.c
 *		libFuzzer's entry into each fuzzer.
 *
 * A reader leaves its memory to the caller's context.  This file stands in
 * for one: it replaces libpgcommon's palloc, and frees everything after each
 * input.  Each allocation is still a malloc of its own, which ASan guards.
 */
#include "entry.h"

typedef struct Chunk
{
	struct Chunk *previous;
	struct Chunk *next;
} Chunk;

static Chunk chunks = {&chunks, &chunks};

extern int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void *
track(Chunk *chunk)
{
	if (chunk == NULL)
		abort();
	*chunk = (Chunk){.previous = &chunks, .next = chunks.next};
	chunks.next->previous = chunk;
	chunks.next = chunk;
	return chunk + 1;
}

static Chunk *
untrack(void *pointer)
{
	Chunk *chunk = (Chunk *) pointer - 1;

	chunk->previous->next = chunk->next;
	chunk->next->previous = chunk->previous;
	return chunk;
}

void *
palloc(Size size)
{
	return track(malloc(sizeof(Chunk) + size));
}

void *
palloc0(Size size)
{
	return memset(palloc(size), 0, size);
}

void *
repalloc(void *pointer, Size size)
{
	return track(realloc(untrack(pointer), sizeof(Chunk) + size));
}

void
pfree(void *pointer)
{
	free(untrack(pointer));
}

char *
pnstrdup(const char *in, Size size)
{
	size = strnlen(in, size);
	return memcpy(palloc0(size + 1), in, size);
}

char *
pstrdup(const char *in)
{
	return pnstrdup(in, strlen(in));
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *broken = try_input((const char *) data, (int) size);

	if (broken != NULL)
	{
		fprintf(stderr, "this no longer holds: %s\n", broken);
		abort();
	}
	for (Chunk *chunk = chunks.next, *next; chunk != &chunks; chunk = next)
	{
		next = chunk->next;
		free(chunk);
	}
	chunks = (Chunk){&chunks, &chunks};
	return 0;
}
