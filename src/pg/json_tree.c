/*
 * json_tree.c
 *		A compact tree of JsonbValues, from which PostgreSQL makes a large jsonb value.
 *
 * JsonbValueToJsonb() needs the whole value as a tree.  The one that pushJsonbValue()
 * builds is ten or more times the size of the result: it rounds every container up,
 * and whatever its scalars point into has to be kept too.  Here each container has
 * its exact size, scalars are copied, and small equal parts are stored once.  That
 * leaves a JsonbPair for each member, which is three or four times its size as jsonb.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "nodes/pg_list.h"
#include "utils/memutils.h"

#include "pg/compat.h"
#include "pg/json_tree.h"
#include "pg/refusal.h"

/* Four times the largest jsonb value */
#define MAX_TREE_BYTES ((Size) 1024 * 1024 * 1024)

/* Larger parts, such as whole rows, are too seldom equal to be worth looking up. */
#define MAX_SHARED_BYTES (9 * sizeof(JsonbPair))

/* The text of a string, a numeric, or the children of a container */
typedef struct Part
{
	const void *bytes;
	Size size;
} Part;

typedef struct StoredPart
{
	Part part;
	uint32 hash;
	char status;
} StoredPart;

#define SH_PREFIX parts
#define SH_ELEMENT_TYPE StoredPart
#define SH_KEY_TYPE Part
#define SH_KEY part
#define SH_HASH_KEY(table, key) hash_bytes((key).bytes, (int) (key).size)
#define SH_EQUAL(table, a, b) ((a).size == (b).size && memcmp((a).bytes, (b).bytes, (a).size) == 0)
#define SH_STORE_HASH
#define SH_GET_HASH(table, entry) ((entry)->hash)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

struct JsonTree
{
	MemoryContext memory;  /* holds this struct and the whole tree */
	MemoryContext scratch; /* for closing one object */
	StringInfoData stack;  /* the JsonbValues in open containers, with each key before its value */
	List *starts;          /* where each open container starts in the stack, after a first 0 */
	parts_hash *parts;
	Size weight;
};

JsonTree *
create_json_tree(void)
{
	/* Unlike an AllocSet, this kind of context does not round sizes up to a power of two. */
	MemoryContext memory =
		GenerationContextCreate(CurrentMemoryContext, "game_rules json", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	JsonTree *tree = palloc0(sizeof(JsonTree));

	tree->memory = memory;
	tree->scratch = AllocSetContextCreate(memory, "game_rules json object", ALLOCSET_DEFAULT_SIZES);
	initStringInfo(&tree->stack);
	tree->starts = list_make1_int(0);
	tree->parts = parts_create(
		AllocSetContextCreate(memory, "game_rules json parts", ALLOCSET_SMALL_SIZES), 256, NULL);
	MemoryContextSwitchTo(caller);
	return tree;
}

pg_noreturn static void
refuse_size(void)
{
	refuse(REASON_limit_exceeded,
		   "the result is past the limit of a jsonb value, which is 256 MB" HINT
		   "Ask for less at a time. game_rules.export_character_parts() exports a character of any "
		   "size.");
}

static void *
store(JsonTree *tree, const void *bytes, Size size)
{
	if (MemoryContextMemAllocated(tree->memory, true) + size > MAX_TREE_BYTES)
		refuse_size();
	return memcpy(MemoryContextAlloc(tree->memory, size), bytes, size);
}

/*
 * Return a copy of these bytes in the tree, which others may share and so must not be changed.
 * Children that share their copies have equal pointers, so their parents can share one too.
 */
static void *
share(JsonTree *tree, const void *bytes, Size size)
{
	bool found;
	StoredPart *stored;

	tree->weight += size;
	if (size > MAX_SHARED_BYTES)
		return store(tree, bytes, size);
	stored = parts_insert(tree->parts, (Part){bytes, size}, &found);
	if (!found)
		stored->part.bytes = store(tree, bytes, size);
	return unconstify(void *, stored->part.bytes);
}

/* Add a value to the stack.  Its unused bytes are zero, so that share() finds equal ones equal. */
static JsonbValue *
add_value(JsonTree *tree, enum jbvType type)
{
	JsonbValue *value;

	enlargeStringInfo(&tree->stack, sizeof(JsonbValue));
	value = memset(tree->stack.data + tree->stack.len, 0, sizeof(JsonbValue));
	tree->stack.len += sizeof(JsonbValue);
	value->type = type;
	return value;
}

static JsonbValue *
add_scalar(JsonTree *tree, const JsonbValue *scalar)
{
	JsonbValue *value = add_value(tree, scalar->type);

	if (scalar->type == jbvString)
	{
		value->val.string.len = scalar->val.string.len;
		value->val.string.val = share(tree, scalar->val.string.val, scalar->val.string.len);
	}
	else if (scalar->type == jbvNumeric)
		value->val.numeric = share(tree, scalar->val.numeric, VARSIZE_ANY(scalar->val.numeric));
	else if (scalar->type == jbvBool)
		value->val.boolean = scalar->val.boolean;
	else
		Assert(scalar->type == jbvNull);
	return value;
}

/* Take the innermost open container's values off the stack.  They last until add_value(). */
static JsonbValue *
pop_values(JsonTree *tree, int *count)
{
	int start = llast_int(tree->starts);

	Assert(list_length(tree->starts) > 1);
	CHECK_FOR_INTERRUPTS();
	*count = (tree->stack.len - start) / (int) sizeof(JsonbValue);
	tree->starts = list_delete_last(tree->starts);
	tree->stack.len = start;
	return (JsonbValue *) (tree->stack.data + start);
}

static JsonbValue *
close_array(JsonTree *tree)
{
	int count;
	JsonbValue *values = pop_values(tree, &count);
	JsonbValue *elements = share(tree, values, count * sizeof(JsonbValue));
	JsonbValue *array = add_value(tree, jbvArray);

	array->val.array.nElems = count;
	array->val.array.elems = elements;
	return array;
}

/* PostgreSQL puts the keys in order and drops repeats.  It gets no values, which it would copy. */
static JsonbValue *
close_object(JsonTree *tree)
{
	MemoryContext caller = MemoryContextSwitchTo(tree->scratch);
	int count;
	JsonbValue *values = pop_values(tree, &count);
	JsonbInState state = {0};
	JsonbValue *sorted;
	JsonbValue *object;
	JsonbPair *pairs;

	Assert(count % 2 == 0);
	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	for (int i = 0; i < count; i += 2)
	{
		pushJsonbValue(&state, WJB_KEY, &values[i]);
		pushJsonbValue(&state, WJB_VALUE, &(JsonbValue){jbvNull});
	}
	pushJsonbValue(&state, WJB_END_OBJECT, NULL);
	sorted = state.result;

	count = sorted->val.object.nPairs;
	pairs = palloc0(count * sizeof(JsonbPair));
	for (int i = 0; i < count; i++)
	{
		const JsonbValue *member = &values[(Size) 2 * sorted->val.object.pairs[i].order];

		pairs[i].key = member[0];
		pairs[i].value = member[1];
	}
	object = add_value(tree, jbvObject);
	object->val.object.nPairs = count;
	object->val.object.pairs = share(tree, pairs, count * sizeof(JsonbPair));
	MemoryContextSwitchTo(caller);
	MemoryContextReset(tree->scratch);
	return object;
}

static JsonbValue *
add_finished(JsonTree *tree, JsonbContainer *container)
{
	JsonbIterator *iterator = JsonbIteratorInit(container);
	JsonbIteratorToken token;
	JsonbValue *last = NULL;
	JsonbValue value;

	Assert(!JsonContainerIsScalar(container));
	while ((token = JsonbIteratorNext(&iterator, &value, false)) != WJB_DONE)
		last = push_to_json_tree(tree, token, &value);
	return last;
}

/*
 * Like pushJsonbValue(), but it keeps no pointer into the value, and nothing in the current
 * memory context.  Returns the value that this completes, which lasts until the next push.
 */
JsonbValue *
push_to_json_tree(JsonTree *tree, JsonbIteratorToken token, const JsonbValue *value)
{
	switch (token)
	{
		case WJB_BEGIN_ARRAY:
		case WJB_BEGIN_OBJECT:
			tree->starts = lappend_int(tree->starts, tree->stack.len);
			return NULL;
		case WJB_END_ARRAY:
			return close_array(tree);
		case WJB_END_OBJECT:
			return close_object(tree);
		default:
			return value->type == jbvBinary ? add_finished(tree, value->val.binary.data)
											: add_scalar(tree, value);
	}
}

/* What the tree would take if it shared nothing, which is more than its jsonb will. */
Size
json_tree_weight(const JsonTree *tree)
{
	return tree->weight + tree->stack.len;
}

void
free_json_tree(JsonTree *tree)
{
	MemoryContextDelete(tree->memory);
}

/* Make the jsonb value in the current memory context, and free the tree. */
Jsonb *
finish_json_tree(JsonTree *tree)
{
	MemoryContext caller = CurrentMemoryContext;
	Jsonb *volatile result = NULL;

	Assert(list_length(tree->starts) == 1 && tree->stack.len == sizeof(JsonbValue));
	parts_destroy(tree->parts);
	PG_TRY();
	{
		result = JsonbValueToJsonb((JsonbValue *) tree->stack.data);
	}
	PG_CATCH();
	{
		if (geterrcode() != ERRCODE_PROGRAM_LIMIT_EXCEEDED)
			PG_RE_THROW();
		MemoryContextSwitchTo(caller);
		FlushErrorState();
		refuse_size();
	}
	PG_END_TRY();
	free_json_tree(tree);
	return result;
}
