# A search for one day reads little more than that day's pages, also once pruning has recycled them.
use strict;
use warnings;

use GameRules::Test qw(start_node soak);
use List::Util qw(max);
use Test::More;

my $node = start_node('time_index', conf => "autovacuum = off\nsynchronous_commit = off");

# Reasons of many lengths leave gaps of many sizes, which later days fill.
$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.init('test secret');
SELECT count(game_rules.create_character(n::text)) FROM generate_series(1, 250) n;

CREATE PROCEDURE play(day date) LANGUAGE plpgsql AS $$
BEGIN
    FOR n IN 0 .. 1499 LOOP
        PERFORM set_config('game_rules.test_clock', (day + n * interval '57 s')::text, false);
        PERFORM game_rules.grant_resources((1 + n % 250)::text, '{"gold": 1}',
            reason => repeat('x', 1 + abs(hashtext(day::text || n)) % 950));
    END LOOP;
END $$;

CREATE FUNCTION excess(day date) RETURNS numeric LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    entries text := format(
        'FROM game_rules_data.journal WHERE recorded_at >= %L AND recorded_at < %L', day, day + 1);
    plan jsonb;
    pages numeric;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) SELECT body ' || entries INTO plan;
    EXECUTE 'SELECT sum(pg_column_size(journal)) / 8000.0 ' || entries INTO pages;
    RETURN round((plan #>> '{0, Plan, Lossy Heap Blocks}')::numeric / pages, 2);
END $$;
SQL

# The days are kept for two weeks, so each page is used again about that often.
my $days = soak(39, 200);
my $script = '';

for my $n (1 .. $days)
{
	my $day = "date '2040-01-01' + $n";

	$script .= "\\connect\nCALL play($day); SELECT FROM game_rules.prune_journal('infinity');\n";
	next if $n % 3;
	$script .= "VACUUM game_rules_data.journal;\n";
	$script .= "SELECT excess($day - n) FROM generate_series(0, 13) n;\n" if $n > 30;
}

my $excess = $node->safe_psql('postgres', $script);
my @ratios = grep { length } split /\n/, $excess;

is(scalar @ratios, 14 * int($days / 3 - 10), 'each kept day is searched for, again and again');
cmp_ok(max(@ratios), '<=', 3, 'and none reads more than three times its size') or diag "@ratios";
cmp_ok($node->safe_psql('postgres', q{SELECT pg_relation_size('game_rules_data.journal') / 8192}),
	'<', 25 * 111, 'though the pages have been used again');

done_testing();
