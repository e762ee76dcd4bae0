/*
 * csv.c
 *		The fuzzer of the CSV reader.
 */
#include "entry.h"

#include "csv_properties.h"

const char *
try_input(const char *data, int size)
{
	return broken_property(read_columns(data, size, every_kind, NKINDS, size % 2));
}
