# The program in examples/c charges a tap once, whatever befalls it.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

# A session that turns synchronous_commit on commits, and then waits for ever to say so.
my $node = start_node(
	'clients',
	allows_streaming => 1,
	conf => "synchronous_standby_names = 'absent'\nsynchronous_commit = local");

sub query
{
	my ($sql) = @_;

	return $node->safe_psql('postgres', $sql);
}

sub compile
{
	my $program = PostgreSQL::Test::Utils::tempdir() . '/enhance';

	IPC::Run::run([ $ENV{PG_CONFIG}, qw(--includedir --libdir) ], '>', \my $directories);
	my ($headers, $libraries) = split /\n/, $directories;
	system_or_bail(qw(cc examples/c/enhance.c -o),
		$program, "-I$headers", "-L$libraries", "-Wl,-rpath,$libraries", '-lpq');
	return $program;
}

# Run a program as the game server, and call "meanwhile" while it runs.  The
# other options are variables for it.  Returns its exit status and what it printed.
sub run_client
{
	my ($command, %options) = @_;
	my $meanwhile = delete $options{meanwhile};
	local %ENV = (
		%ENV,
		PGHOST => $node->host,
		PGPORT => $node->port,
		PGDATABASE => 'postgres',
		PGUSER => 'game_server',
		%options);

	my $client = IPC::Run::start($command, '<', \undef, '>&', \my $printed);
	$meanwhile->() if $meanwhile;
	$client->finish;
	return ($? >> 8) . " $printed";
}

# Make a character with a plate and some shards, and return its id.
sub new_hero
{
	my ($shards) = @_;

	# The quote and the percent sign have to stay text.
	my $hero = q{o'neil %s } . query('SELECT count(*) FROM game_rules.characters');
	query(<<~"SQL");
		SELECT game_rules.create_character(\$\$$hero\$\$);
		SELECT game_rules.grant_resources(\$\$$hero\$\$,
			'{"gold": 9000, "rare_core": 5, "uncommon_shard": $shards}');
		SELECT game_rules.grant_item(\$\$$hero\$\$, 'warden_plate', 'plate');
		SQL
	return $hero;
}

# Tap the plate of a "hero", by default a new one, while the first commits meet the given
# "faults".  Returns the program's answer, the commits tried, and all that the hero has paid.
sub tap
{
	my ($program, %options) = @_;
	my $faults = join ',', @{ delete $options{faults} // [] };
	my $hero = delete $options{hero} // new_hero(20);

	query("ALTER ROLE game_server SET test.faults = '{$faults}'; ALTER SEQUENCE commits RESTART");
	my $answer = run_client([ $program, $hero, 'plate' ], %options);
	return (
		$answer,
		query(q{SELECT nextval('commits') - 1}),
		query("SELECT 9000 - game_rules.balance(\$\$$hero\$\$, 'gold')"));
}

sub end_session_after_commit
{
	$node->poll_query_until('postgres',
		q{SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'})
	  or die 'no commit came to wait';
	return;
}

query(<<'SQL');
SELECT game_rules.init('test secret');
CREATE ROLE game_server LOGIN;
SELECT game_rules.grant_access('game_server', 'backend');

CREATE SEQUENCE commits;
CREATE FUNCTION meet_fault() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    nth bigint := nextval('public.commits');
    fault text := (current_setting('test.faults')::text[])[nth];
BEGIN
    IF fault = 'wait' THEN
        SET synchronous_commit = on;
    ELSIF fault = 'disconnect' THEN
        PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60);
    ELSIF fault IS NOT NULL THEN
        RAISE 'fault %', fault USING ERRCODE = fault;
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER meet_fault AFTER INSERT ON game_rules_data.journal
INITIALLY DEFERRED FOR EACH ROW WHEN (session_user = 'game_server') EXECUTE FUNCTION meet_fault();
SQL

my $program = compile();
my $enhanced = "0 enhanced: +1\n";

is_deeply([ tap($program) ], [ $enhanced, 1, 500 ], 'a tap is paid for');
is_deeply([ tap($program, faults => [$_]) ], [ $enhanced, 2, 500 ], "it is sent again after $_")
  for qw(40001 40P01 08006 disconnect);

my ($answer, @effects) =
  tap($program, faults => ['wait'], meanwhile => \&end_session_after_commit);
like($answer, qr/\A0 (?:WARNING.*\n)?enhanced: [+]1 [(]replayed[)]$/s, 'a lost reply is replayed');
is_deeply(\@effects, [ 1, 500 ], 'and charged once');

($answer, @effects) = tap($program, hero => new_hero(1));
like($answer, qr/\A1 refused with RG004: character "o'neil/, 'a refusal has its code');
is_deeply(\@effects, [ 0, 0 ], 'and is free');

($answer, @effects) = tap($program, faults => [ ('40001') x 9 ]);
like($answer, qr/\A3 failed: .*fault 40001/, 'endless conflicts are a failure');
is_deeply(\@effects, [ 5, 0 ], 'after five tries');

($answer, @effects) = tap($program, faults => ['53100']);
like($answer, qr/\A3 failed: .*fault 53100/, 'so is another error');
is_deeply(\@effects, [ 1, 0 ], 'at once');

my $hero = new_hero(20);
tap($program, hero => $hero);
like((tap($program, hero => $hero))[0], qr/\A0 \w+: [+]\d$/, 'a second tap is new');

like(
	run_client([ $program, qw(aria plate) ], PGUSER => 'stranger'),
	qr/\A3 failed: .*role "stranger" does not exist/s,
	'a failure to connect is explained');
like(run_client([$program]), qr/\A2 usage: /, 'so are wrong arguments');

done_testing();
