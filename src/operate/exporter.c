/*
 * exporter.c
 *		The JSON of an export, which can be cut into parts as it is written.
 *
 * A cut closes the open containers, returns the part, and opens them again in the next.
 * So every part has the shape of a whole document, with a stretch of its lists and books.
 */
#include "postgres.h"

#include "engine/sql_call.h"
#include "operate/document.h"
#include "operate/exporter.h"

/* By json_weight() */
#define PART_WEIGHT ((Size) 4 * 1024 * 1024)

static void
begin_part(Exporter *out)
{
	MemoryContext caller = MemoryContextSwitchTo(out->memory);

	out->json = json_begin_large();
	json_open_object(&out->json, NULL);
	json_int(&out->json, "format", CHARACTER_FORMAT);
	json_text(&out->json, "character_id", out->character->id);
	json_int(&out->json, "seq", out->character->seq);
	if (out->part != 0)
		json_int(&out->json, "part", out->part);
	MemoryContextSwitchTo(caller);
}

Exporter
begin_export(Call *call, const Character *character, bool in_parts)
{
	Exporter out = {.call = call,
					.character = character,
					.part = in_parts ? 1 : 0,
					.memory = CurrentMemoryContext};

	begin_part(&out);
	return out;
}

/* Return the document, or the part in hand, from the call. */
void
end_export(Exporter *out)
{
	MemoryContext caller = json_begin_element();
	Row row = {0};

	json_close_object(&out->json);
	if (out->part != 0)
		put_int(&row, out->part);
	put_json(&row, json_finish(&out->json));
	return_row(out->call, &row);
	json_end_element(caller);
}

static void
open_container(Json *json, const struct Container *container)
{
	(container->is_array ? json_open_array : json_open_object)(json, container->key);
}

static void
close_container(Json *json, const struct Container *container)
{
	(container->is_array ? json_close_array : json_close_object)(json);
}

static void
descend(Exporter *out, struct Container container)
{
	Assert(out->depth < MAX_EXPORT_DEPTH);
	out->open[out->depth++] = container;
	open_container(&out->json, &container);
}

void
open_export_object(Exporter *out, const char *key)
{
	descend(out, (struct Container){key, false});
}

void
open_export_array(Exporter *out, const char *key)
{
	descend(out, (struct Container){key, true});
}

void
close_export_container(Exporter *out)
{
	Assert(out->depth > 0);
	close_container(&out->json, &out->open[--out->depth]);
}

/* An element of an array that is cut in two has no key to be known by, and so is marked. */
void
cut_if_full(Exporter *out)
{
	if (out->part == 0 || json_weight(&out->json) < PART_WEIGHT)
		return;

	for (int i = out->depth - 1; i >= 0; i--)
		close_container(&out->json, &out->open[i]);
	json_bool(&out->json, "more", true);
	end_export(out);

	out->part++;
	begin_part(out);
	for (int i = 0; i < out->depth; i++)
	{
		open_container(&out->json, &out->open[i]);
		if (out->open[i].key == NULL)
			json_bool(&out->json, "continued", true);
	}
}
