# A batch gives exactly what its calls give one after another: the same answers, tables and draws.
# Batches that overlap with each other and with single calls never deadlock, and nothing is logged.
# needs: DBD::Pg from libdbd-pg-perl
use strict;
use warnings;

use GameRules::Client;
use GameRules::Copies qw(all_tables next_rolls);
use GameRules::Test qw(soak start_node);
use GameRules::Workload;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('batch', conf => "log_statement = none\ndeadlock_timeout = 10ms");
my $workload = GameRules::Workload->new($node);

$workload->query(<<'SQL');
SET search_path = public, game_rules;

-- A plain call's rows, or its error as a batch has it.
CREATE FUNCTION answer(query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    rows jsonb;
    reason text;
    hint text;
    details text;
BEGIN
    EXECUTE query INTO rows;
    RETURN rows;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS reason = CONSTRAINT_NAME, hint = PG_EXCEPTION_HINT, details = COLUMN_NAME;
    RETURN jsonb_build_object('sqlstate', SQLSTATE, 'reason', reason, 'message', SQLERRM,
        'hint', hint, 'details', nullif(details, '')::jsonb);
END
$$;

-- What a client's copy of the characters would hold.
CREATE VIEW facts (key, value) AS
SELECT concat_ws('/', character_id, mode, 'balances', resource), to_jsonb(amount) FROM balances
UNION ALL
SELECT concat_ws('/', character_id, mode, 'items', item_id),
    jsonb_build_array(enhancement_level, bonus_properties, equipped_slot, locked)
FROM items;

-- The answers of a batch, a line each, and then whatever "changed" has failed to keep up to date.
CREATE FUNCTION answers(calls jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    copy jsonb := (SELECT jsonb_object_agg(key, value) FROM facts);
    lines text[];
    answer record;
BEGIN
    FOR answer IN SELECT * FROM game_rules.run_batch(calls) LOOP
        lines := lines || coalesce(answer.error, '[]' || answer.result)::text;
        copy := copy || coalesce((
            SELECT jsonb_object_agg(concat_ws('/', c.key, c.value ->> 'mode', kind, t.key), CASE
                WHEN t.value IN ('0', 'null') THEN NULL
                WHEN kind = 'balances' THEN t.value
                ELSE jsonb_build_array(t.value -> 'enhancement_level', t.value -> 'bonus_properties',
                    t.value -> 'equipped_slot', t.value -> 'locked') END)
            FROM jsonb_each(answer.changed) c, unnest('{balances, items}'::text[]) kind,
                jsonb_each(c.value -> kind) t), '{}');
    END LOOP;
    RETURN array_to_string(lines || ARRAY(
        SELECT format('%s is %s, not %s', key, f.value, c.value)
        FROM facts f FULL JOIN jsonb_each(copy) c USING (key)
        WHERE coalesce(f.value, 'null') <> coalesce(c.value, 'null')), E'\n');
END
$$;
SQL
$node->safe_psql('template1', 'CREATE DATABASE batched TEMPLATE postgres');

my ($single, $batched) =
  map { GameRules::Client->new(connstr => $node->connstr($_)) } qw(postgres batched);
my (%succeeded, %reasons, @expected, @actual);

sub value_of
{
	my ($client, $sql, @arguments) = @_;
	my ($state, $value) = $client->run(sprintf $sql, map { $client->handle->quote($_) } @arguments);

	die "$value\n" if $state ne '00000';
	return $value;
}

# Make the calls singly in one database, and as a batch in the other.  One that no batch can make
# comes alone.  A call's JSON is taken as it is made, since it may name an earlier call's entry.
sub play
{
	my @calls = @_;
	my @objects;

	return if !@calls;
	value_of($_, 'SET game_rules.test_clock = %s', $calls[-1]{time}) for $single, $batched;
	if (!$calls[0]{object})
	{
		value_of($_, 'SELECT answer(%s)', $calls[0]{query}) for $single, $batched;
		return;
	}
	for my $call (@calls)
	{
		push @objects, value_of($single, 'SELECT answer(%s)', $call->{object}) // next;
		push @expected, value_of($single, 'SELECT answer(%s)', $call->{query});
		$expected[-1] =~ /^[{].*"reason": "(\w+)"/
		  ? $reasons{$1}++
		  : $succeeded{ $call->{action} }++;
	}
	push @actual, split /\n/,
	  value_of($batched, 'SELECT answers(%s)', '[' . join(',', @objects) . ']');
	return;
}

# Some calls are sent again at once, either as they were or with another reason.
sub with_repeats
{
	my ($call) = @_;
	my %other = %$call;

	return $call if !$call->{object} || rand() > 0.1;
	if (rand() < 0.3 && $call->{query} !~ /reason =>/)
	{
		$other{query} =~ s/[)] r$/, reason => 'Again') r/;
		$other{object} =~ s/'call'/'reason', 'Again', 'call'/;
	}
	return ($call, { %other, has_waited => 0 });
}

# Every other round leaves out some calls, for want of which later ones are refused.
for my $round (1 .. soak(2, 50))
{
	my @calls = map { @{ $_->{calls} } } map { @$_ } @{ $workload->next_round(decks => 3) };
	my @batch;

	srand $workload->{seed} + $round;
	@calls = grep { $round % 2 || !$_->{object} || rand() < 0.7 } @calls;
	for my $call (map { with_repeats($_) } @calls)
	{
		play(splice @batch) if !$call->{object} || $call->{has_waited} || rand() < 0.02;
		push @batch, $call;
		play(splice @batch) if !$call->{object};
	}
	play(@batch);
	is_deeply(
		[ splice @actual ],
		[ splice @expected ],
		'the answers are the same, and tell all changes');
	is(all_tables($node, 'batched'), all_tables($node), 'so are the tables');
}
is(next_rolls($node, 'batched'), next_rolls($node), 'and the draws to come');
is(join(' ', grep { !$succeeded{$_} } sort keys %{ $workload->{batchable} }),
	'', "every player's action has succeeded in a batch");
ok($reasons{$_}, "among calls that were refused as $_")
  for qw(cannot_pay no_such_item parcel_ended request_id_reused);

# Thirty characters pay each other, singly and in batches, and some of the payments are refused.
$node->safe_psql('template1', 'CREATE DATABASE crowd');
$node->safe_psql('crowd', <<'SQL');
CREATE EXTENSION game_rules;
SELECT game_rules.init('crowd');
SELECT game_rules.create_character(n::text), game_rules.grant_resources(n::text, '{"gold": 1000}')
FROM generate_series(0, 29) n;
CREATE TABLE outcomes (reason text);
ALTER DATABASE crowd SET game_rules.batch_wait = '5min';
SQL

my $log_start = -s $node->logfile;

$node->pgbench(
	'--no-vacuum --client=6 --transactions='
	  . soak(40, 4000)
	  . " --random-seed=$workload->{seed} crowd",
	0,
	[qr/failed transactions: 0 /],
	[qr/random seed/],
	'batches and single calls overlap',
	{
		batch => <<'SQL',
INSERT INTO outcomes SELECT error ->> 'reason' FROM game_rules.run_batch((
	SELECT jsonb_agg(jsonb_build_object('call', 'transfer_resources', 'character_id', (n % 30)::text,
		'to_character_id', (n / 30)::text, 'resources', jsonb_build_object('gold', 1 + n % 2 * 1000000),
		'request_id', gen_random_uuid()))
	FROM (SELECT floor(random() * 900)::integer FROM generate_series(1, 5)) picked (n)))
SQL
		single => <<'SQL'
\set n random(0, 29)
SELECT FROM game_rules.transfer_resources(:n::text, ((:n + 13) % 30)::text, '{"gold": 1}')
SQL
	});
is( $node->safe_psql(
		'crowd',
		q{SELECT string_agg(DISTINCT reason, ' ') FROM outcomes WHERE reason <> 'named_twice'}),
	'cannot_pay',
	'no batch gave way to a deadlock');
is( $node->safe_psql(
		'crowd', 'SELECT amount FROM game_rules.resource_supply; SELECT * FROM game_rules.audit()'),
	30_000,
	'the books are right');
unlike(slurp_file($node->logfile, $log_start), qr/ERROR|WARNING|lacks/,
	'and no refusal was logged');

done_testing();
