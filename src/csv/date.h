/*
 * date.h
 *		Dates and times of day, as people and spreadsheets write them.
 */
#ifndef GR_CSV_DATE_H
#define GR_CSV_DATE_H

#include "csv/text.h"

extern int csv_take_month(const char **at);
extern const char *csv_read_time(const char *text, const char **plain);
extern const char *csv_read_moment(const char *text, const char *day_start, const char **plain);
extern bool csv_has_offset(const char *plain);

#endif
