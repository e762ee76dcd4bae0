/*
 * audit_once.c
 *		Holding a character's once keys to the entries that used them.
 */
#include "postgres.h"

#include "operate/audit.h"
#include "store/once_keys.h"
#include "store/player_tables.h"

static int
compare_seqs(const ListCell *a, const ListCell *b)
{
	int64 one = ((const OnceUse *) lfirst(a))->seq;
	int64 other = ((const OnceUse *) lfirst(b))->seq;

	return (one > other) - (one < other);
}

static const char *
of_entry(const char *seq)
{
	return psprintf("those of entry %s", seq + strspn(seq, "0"));
}

void
compare_once_keys(const Audit *audit)
{
	List *uses = read_all_rows(&once_use_table, audit->character);
	Tally seals = {0};
	Tally counts = {0};
	Tally unexplained = {0};

	list_sort(uses, compare_seqs);
	foreach_ptr(const OnceUse, use, uses)
	{
		const char *seq = psprintf(PAYOUT_SEQ, (long long) use->seq);

		tally_put(&seals, seq, seal_once_key(tally_get(&seals, seq), use->digest));
		(void) tally_add(&counts, seq, 1);

		/* Nothing is known of an entry that 0.2.0 pruned. */
		tally_put(&unexplained, seq, use->seq > audit->ledger->folded_seq);
	}

	foreach_ptr(const ModeLedger, mode, audit->ledger->modes)
	{
		Tally proofs = payout_proofs(&mode->payouts);

		foreach_count(proof, &proofs)
		{
			int64 count = tally_get(&counts, proof->key);

			if (proof->value != (proof->value > 0 ? tally_get(&seals, proof->key) : -count))
				return_discrepancy(audit, "once", "keys", of_entry(proof->key),
								   count > 0 ? "others" : NULL);
			tally_put(&unexplained, proof->key, 0);
		}
	}
	foreach_count(entry, &unexplained)
	{
		if (entry->value != 0)
			return_discrepancy(audit, "once", "keys", NULL, of_entry(entry->key));
	}

	if (uses != NIL && has_freed_keys(audit->character))
		return_discrepancy(audit, "once", NULL, "used", "free to be used again");
}
