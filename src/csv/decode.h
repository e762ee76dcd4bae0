/*
 * decode.h
 *		From a file's bytes to text.
 */
#ifndef GR_CSV_DECODE_H
#define GR_CSV_DECODE_H

#include "csv/text.h"

extern bool csv_has_byte_order_mark(const char *bytes, int size);
extern const char *csv_decode(const char *bytes, int size, const char **text);

#endif
