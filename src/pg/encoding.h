/*
 * encoding.h
 *		Between the database's encoding and UTF-8, in which draws, packed values and sheets are.
 */
#ifndef GR_ENCODING_H
#define GR_ENCODING_H

extern bool needs_conversion(void);
extern const char *to_utf8(const char *text);
extern int compare_as_utf8(const char *a, const char *b);
extern const char *from_utf8(const char *utf8);
extern char *from_utf8_prefix(const char *utf8, bool *whole);
extern char *text_digest(const char *string);

#endif
