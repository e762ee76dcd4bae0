/*
 * definition.h
 *		How a sheet of the rules document maps onto its C struct.
 *
 * A column's type, bounds and default, and whether it may be empty or is part
 * of the key, are declared in sql/extension/sheets and come here through
 * build/columns.h.  A binding adds only what SQL does not know.  See
 * docs/development/sheets.md.
 */
#ifndef GR_DEFINITION_H
#define GR_DEFINITION_H

#include "build/columns.h"
#include "compile/compiler.h"

typedef enum FieldType
{
	FIELD_TEXT,
	FIELD_BOOL,
	FIELD_INT32,
	FIELD_INT64,
	FIELD_DECIMAL,
	FIELD_ENUM,
	FIELD_BUNDLE,
	FIELD_ATTRIBUTES, /* like a bundle, but of either sign and any keys */
	FIELD_MOMENT,     /* a TimestampTz */
	FIELD_TIME,       /* microseconds after midnight */
	FIELD_REFERENCE
} FieldType;

typedef struct Bounds
{
	int64 min;
	int64 max;
} Bounds;

typedef struct Field
{
	/* From the column's declaration */
	const char *column;
	Bounds bounds;   /* of a number */
	bool optional;   /* a null leaves the member zero */
	bool identifies; /* part of the row's key */

	/* From its binding */
	bool orders;        /* rows sort by these in turn, then by key */
	bool keeps_in_core; /* a row that fills this cell is never left to be fetched */
	bool is_label;      /* a key that no sheet defines, and that groups the rows that have it */
	FieldType type;
	SheetId target; /* references */
	size_t offset;
	size_t children;           /* where the target lists the rows that refer to it, or 0 */
	const char *const *labels; /* enums: by value, ending in NULL */
	Bounds narrowed;           /* if set, validation holds a number to these instead */
	size_t null_flag;          /* a bool member that says whether the cell is null, or 0 */
	int64 if_null;             /* what a null leaves in an int64 member */
} Field;

/*
 * link() completes the rows, and reports whatever would make them unsafe to
 * use; it runs whenever rules are compiled.  check() reports mistakes of
 * design, and runs only before a publish, so it can grow stricter without
 * locking anyone out of the versions they have stored, or out of a fix to them;
 * see check_rules.c.
 *
 * Either may use the settings, the sheets that this one refers to and those
 * that it "needs".  Neither runs if one of those has been given up, but
 * both must bear with any other problem that was reported before them.
 *
 * A large game fetches the rows of an "on_demand" sheet by their column "key",
 * each with its children.  Its link() then runs on those rows alone, and must
 * change no others.  Another sheet's link() can find any of them, but its loops
 * meet only those that are in the core; see parts.c.
 */
typedef struct SheetDef
{
	size_t row_size;
	const char *defaults; /* a JSON object, for the members that a row lacks */
	const Field *fields;
	int nfields;
	void (*link)(Compiler *compiler, Ruleset *rules);
	void (*check)(Compiler *compiler, const Ruleset *rules);
	void (*check_game)(Compiler *compiler, const Ruleset *rules); /* last, if no sheet is broken */
	SheetId needs[8];
	bool on_demand;

	/* If its rows are offers that can be taken again and again, the verb for that in a message */
	const char *repeats_as;
} SheetDef;

/* Each sheet has a NAME_sheet in the file of its subject, and rows of type NAME_row. */
#define DECLARE_SHEET(name, list)                                                                  \
	typedef __typeof__(*((Ruleset *) NULL)->name.rows) name##_row;                                 \
	extern const SheetDef name##_sheet;

typedef Settings settings_row;
extern const SheetDef settings_sheet;
FOR_EACH_SHEET(DECLARE_SHEET)

extern void define_sheet(SheetId sheet, const SheetDef *definition);

#define SHEET(name, field_list)                                                                    \
	.row_size = sizeof(name##_row), .defaults = DEFAULTS_##name, .fields = (field_list),           \
	.nfields = lengthof(field_list)

/* Zero, or a failure to compile. */
#define MUST_HOLD(condition, message)                                                              \
	(0 * sizeof(struct {                                                                           \
		 _Static_assert(condition, message);                                                       \
		 char unused;                                                                              \
	 }))

#define BIND(sheet, name, member, fits, field_type, c_type, ...)                                   \
	{                                                                                              \
		DECLARED_##sheet##__##name,                                                                \
			.type = (field_type),                                                                  \
			.offset = offsetof(sheet##_row, member) +                                              \
					  MUST_HOLD((fits) && __builtin_types_compatible_p(                            \
											  __typeof__(((sheet##_row *) NULL)->member), c_type), \
								#sheet "." #name " does not fit its member"),                      \
			__VA_ARGS__                                                                            \
	}

/*
 * The bindings.  Each fills the member that has the column's name, or with _AS
 * another.  Further arguments, such as ORDERS, set more of the Field.
 */
#define COLUMN_AS(sheet, name, member, ...)                                                        \
	BIND(sheet, name, member, true, FIELD_TYPE_##sheet##__##name, C_TYPE_##sheet##__##name,        \
		 __VA_ARGS__)
#define COLUMN(sheet, name, ...) COLUMN_AS(sheet, name, name, __VA_ARGS__)

#define IS_TEXT(sheet, name) (FIELD_TYPE_##sheet##__##name == FIELD_TEXT)

/* A key of another sheet, as a pointer to that row. */
#define REFERENCE_AS(sheet, name, member, to, ...)                                                 \
	BIND(sheet, name, member, IS_TEXT(sheet, name), FIELD_REFERENCE, const to##_row *,             \
		 .target = SHEET_##to, __VA_ARGS__)
#define REFERENCE(sheet, name, to, ...) REFERENCE_AS(sheet, name, name, to, __VA_ARGS__)

/* A reference to the row whose member "list" has this one.  It must be the first that orders. */
#define PARENT_AS(sheet, name, member, to, list)                                                   \
	REFERENCE_AS(sheet, name, member, to, .children = offsetof(to##_row, list), ORDERS)
#define PARENT(sheet, name, to, list) PARENT_AS(sheet, name, name, to, list)

/* A word, as the value of an enum.  WORDS() are those of the column's CHECK, in order. */
#define CHOICE(sheet, name, words)                                                                 \
	BIND(sheet, name, name, IS_TEXT(sheet, name), FIELD_ENUM, unsigned int, .labels = (words))
#define WORDS(sheet, name) ((const char *const[]){WORDS_##sheet##__##name, NULL})

/* The three columns of a member "Goods goods". */
#define GOODS(sheet)                                                                               \
	REFERENCE_AS(sheet, resource, goods.resource, resources),                                      \
		REFERENCE_AS(sheet, item_template, goods.item_template, item_templates),                   \
		REFERENCE_AS(sheet, rarity, goods.rarity, rarities)

#define ORDERS .orders = true
#define LABEL .is_label = true

/* For an int64 whose zero has a meaning, as a moment's has: IF_NULL(DT_NOEND). */
#define IF_NULL(value) .if_null = (value)

/* For a column whose null means something that link() works out. */
#define NULL_FLAG(sheet, member) .null_flag = offsetof(sheet##_row, member)

/* For a released column, whose draft may hold values that a new CHECK would refuse. */
#define NARROWED(min, max) .narrowed = {(min), (max)}

#endif
