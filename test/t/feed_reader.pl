# examples/python/feed.py ends with a true copy of the journal, whatever is restarted meanwhile.
#
# needs: DBD::Pg from libdbd-pg-perl
# needs: psycopg.py from python3-psycopg
use strict;
use warnings;

use GameRules::Feed qw(start_feeding_node);
use GameRules::Workload;
use IPC::Run;
use PostgreSQL::Test::Utils qw(slurp_file);
use Test::More;

my $node = start_feeding_node('feed_reader');
my $workload = GameRules::Workload->new($node);
my $directory = PostgreSQL::Test::Utils::tempdir();

sub start_reader
{
	local @ENV{qw(PGHOST PGPORT PGDATABASE PGUSER)} =
	  ($node->host, $node->port, qw(postgres feed_reader));

	return IPC::Run::start([ 'examples/python/feed.py', "$directory/copy" ],
		'<', \undef, '>>', "$directory/printed", '2>>', "$directory/errors");
}

sub wait_for_reader
{
	my $end = $node->lsn('insert');

	# A commit flushes what a rollback has left.
	$node->safe_psql('postgres', 'SELECT pg_current_xact_id()');
	return $node->poll_query_until('postgres',
		"SELECT confirmed_flush_lsn >= '$end' FROM pg_replication_slots")
	  || diag(slurp_file("$directory/errors"));
}

sub copy_is_true
{
	my ($name) = @_;
	my $dump = <<~'PYTHON';
		import sqlite3, sys
		for entry, in sqlite3.connect(sys.argv[1]).execute("SELECT entry FROM entries"):
		    sys.stdout.buffer.write(entry.encode() + b"\n")
		PYTHON

	wait_for_reader();
	IPC::Run::run([ qw(/usr/bin/python3 -c), $dump, "$directory/copy" ], '>', \my $copied)
	  or die 'cannot read the copy';

	# The copy also has what the game has pruned.
	my %in_copy = map { $_ => 1 } split /\n/, $copied;
	my @journal = split /\n/,
	  $node->safe_psql('postgres', 'SELECT to_jsonb(j) FROM game_rules.journal j');
	my @missing = grep { !$in_copy{$_} } @journal;

	ok(@journal && !@missing, $name) or diag(join "\n", @missing);
	return $copied;
}

my $reader = start_reader();
$workload->play(decks => 4);
copy_is_true('the copy has every entry of the workload, as it is in the journal');

$reader->signal('KILL');
$reader->finish;
$workload->play(decks => 2);
$reader = start_reader();
copy_is_true('and those made while the reader was dead');

$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.create_character('leaver'), game_rules.create_character('stayer');
SELECT game_rules.grant_resources('leaver', '{"gold": 5}');
SELECT game_rules.transfer_resources('leaver', 'stayer', '{"gold": 5}', reason => 'from leaver');
SQL
like(copy_is_true('and those of a new character'), qr/from leaver/, 'which name it');
is(scalar(() = slurp_file("$directory/printed") =~ /from leaver/g), 2, 'both sides were printed');

# The slot goes back to where the last checkpoint saw it.
$node->stop('immediate');
$node->start;
wait_for_reader();
is(scalar(() = slurp_file("$directory/printed") =~ /from leaver/g),
	2, 'and not again after a crash of the server');

$node->safe_psql('postgres', <<'SQL');
SET search_path = game_rules;
SET game_rules.test_clock = '2001-01-01';
SELECT create_character(id) FROM unnest('{zz_leaver, zz_one, zz_two}'::text[]) id;
SELECT award_kill('{zz_leaver, zz_one, zz_two}', 1, 1, reason => 'with the leaver');
RESET game_rules.test_clock;
SELECT prune_journal('2002-01-01', 'zz'), erase_character('leaver'), erase_character('zz_leaver');
SQL
unlike(copy_is_true('the reader goes on'),
	qr/leaver/, 'and an erasure leaves no trace, even in what was pruned');

$node->safe_psql('postgres', 'CREATE TABLE unrelated AS SELECT 1');
ok(wait_for_reader(), 'the slot moves on while nobody plays');

$reader->kill_kill;

$node->stop;
$node = start_feeding_node('latin1', extra => ['--encoding=LATIN1']);
unlink "$directory/copy";
$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.init(), game_rules.create_character(U&'Zo\00EB');
SELECT game_rules.grant_resources(U&'Zo\00EB', '{"gold": 5}');
SQL
$reader = start_reader();
{
	local $ENV{PGCLIENTENCODING} = 'UTF8';
	like(copy_is_true('it reads a database in LATIN1'), qr/"Zo\xC3\xAB"/, 'into UTF-8');
}
$reader->kill_kill;

done_testing();
