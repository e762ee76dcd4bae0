/*
 * xlocale.h
 *		For a PostgreSQL that was built against glibc 2.25 or older, whose c.h
 *		includes this header.  Later versions declare it all in locale.h.
 */
#include <locale.h>
