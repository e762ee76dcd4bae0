/*
 * exporter.h
 *		The JSON of an export, which can be cut into parts as it is written.
 */
#ifndef GR_EXPORTER_H
#define GR_EXPORTER_H

#include "engine/call.h"
#include "pg/json.h"
#include "store/characters.h"

#define MAX_EXPORT_DEPTH 4

typedef struct Exporter
{
	Json json; /* of the part in hand */
	Call *call;
	const Character *character;
	int part; /* its number, or zero if the document stays whole */

	/* Private to exporter.c */
	MemoryContext memory;
	int depth;
	struct Container
	{
		const char *key;
		bool is_array;
	} open[MAX_EXPORT_DEPTH];
} Exporter;

extern Exporter begin_export(Call *call, const Character *character, bool in_parts);
extern void end_export(Exporter *out);

/* A cut may come only while all open containers were opened by these.  The key has to last. */
extern void open_export_object(Exporter *out, const char *key);
extern void open_export_array(Exporter *out, const char *key);
extern void close_export_container(Exporter *out);
extern void cut_if_full(Exporter *out);

#endif
