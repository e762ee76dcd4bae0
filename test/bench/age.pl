# Time the same work in a game of 20 days and in one of 200, on the server that PG* names.
# Progress goes to standard error, and the figures, as Markdown, to standard output.
use strict;
use warnings;

use File::Temp;
use FindBin;
use Time::HiRes qw(time);
use lib $FindBin::Bin;

use Bench::Report qw(median number table);
use Bench::Server qw(describe_server output_of query write_file);

my $ROUNDS = 5;
my $entries = $ENV{ENTRIES} // 1_000_000;
my $seconds = $ENV{SECONDS_EACH} // 3;

die "ENTRIES must be a multiple of 4000\n" if $entries !~ /\A[1-9]\d*\z/ || $entries % 4000;
die "SECONDS_EACH must be a whole number\n" if $seconds !~ /\A\d+\z/;

my $characters = $entries / 200;
my %days = (young => 20, old => 200);
my @games = qw(young old);

sub make_game
{
	my ($game) = @_;

	print {*STDERR} "making the $game game\n";
	query('postgres', "CREATE DATABASE $game");
	output_of(qw(psql -X -q -v ON_ERROR_STOP=1 -d),
		$game, '-v', "characters=$characters",
		'-v', "days=$days{$game}", '-f', "$FindBin::Bin/worlds/aged.sql");
	query($game, "ALTER DATABASE $game SET game_rules.test_clock = '2040-01-01'");
	return;
}

# Each of these returns the seconds that its work took, and how many times it did it.
sub calls
{
	my ($game, $sql) = @_;
	my $script = File::Temp->new;

	write_file($script->filename,
			"\\set hero random(0, $characters - 1)\n\\set week random(2, 7)\n"
		  . "\\set request random(0, 9000000000000000000)\n$sql\n");

	local $ENV{PGOPTIONS} = '-c synchronous_commit=off';
	my $report = output_of(qw(pgbench -n -M prepared -f),
		$script->filename, $seconds ? ('-T', $seconds) : ('-t', 5), $game);
	my ($count) = $report =~ /actually processed: (\d+)/;
	my ($rate) = $report =~ /^tps = ([\d.]+)/m;

	return ($count / $rate, $count);
}

# The statement sets "done" and "more", and is repeated in a transaction each time.
sub batches
{
	my ($game, $statement) = @_;
	my $began = time;
	my $done = query($game, <<"SQL", 'SHOW bench.done');
DO \$\$ DECLARE total bigint := 0; done bigint; more boolean := true; next_id text; BEGIN
    WHILE more LOOP
        $statement;
        total := total + done;
        COMMIT;
    END LOOP;
    PERFORM set_config('bench.done', total::text, false);
END \$\$
SQL

	die "nothing was done by: $statement\n" if !$done;
	return (time - $began, $done);
}

my $day = q{date '2040-01-01' - :week::integer};
my @measures = (
	[
		'An action',
		'call',
		sub {
			calls(
				$_[0], q{SELECT * FROM game_rules.reforge_item(id(:hero), id(-1),
				request_id => v7('2040-01-01', :request));});
		}
	],
	[
		'A ticket',
		'ticket',
		sub {
			calls(
				$_[0], "SELECT * FROM game_rules.history(id(:hero));
				SELECT * FROM game_rules.history(id(:hero), since => $day, until => $day + 1);");
		}
	],
	[
		'Summarizing',
		'entry',
		sub {
			batches($_[0],
				'SELECT s.entries, s.more INTO done, more FROM game_rules.summarize_journal() s');
		}
	],
	[
		"A day's report",
		'report', sub { calls($_[0], "SELECT * FROM game_rules.resource_flows WHERE day = $day;") }
	],
	[
		"Pruning a day's entries",
		'entry',
		sub {
			batches(
				$_[0], "SELECT entries, next_character_id, next_character_id IS NOT NULL
				INTO done, next_id, more
				FROM game_rules.prune_journal(date '2040-01-01' - $days{$_[0]} + $_[1], next_id)");
		}
	],
	[
		'Auditing',
		'entry',
		sub {
			batches(
				$_[0], q{SELECT count(*) INTO done FROM game_rules_data.journal
				WHERE character_id = id(0); more := false;
				done := done * (SELECT characters FROM game_rules.audit_characters(max_entries => 20000)
					WHERE discrepancies = '[]')});
		}
	]);

sub pages_read
{
	my ($game) = @_;

	return query('postgres', "SELECT blks_read FROM pg_stat_database WHERE datname = '$game'");
}

make_game($_) for @games;

my @sizes =
  map { query($_, q{SELECT pg_size_pretty(pg_total_relation_size('game_rules_data.journal'))}) }
  @games;
my (%time, %pages);

for my $round (1 .. $ROUNDS)
{
	print {*STDERR} "round $round\n";
	query('postgres', 'CHECKPOINT');
	for my $measure (@measures)
	{
		for my $game ($round % 2 ? @games : reverse @games)
		{
			my $before = pages_read($game);
			my ($took, $count) = $measure->[2]->($game, $round);

			push @{ $time{ $measure->[0] }{$game} }, 1e6 * $took / $count;
			push @{ $pages{ $measure->[0] }{$game} }, (pages_read($game) - $before) / $count;
		}
	}
}

sub row
{
	my ($name, $unit) = @_;
	my ($young, $old) = @{ $time{$name} }{@games};

	return [
		"$name, for each $unit",
		(map { number(median(@{$_})) } $young, $old),
		number(median(map { $old->[$_] / $young->[$_] } 0 .. $ROUNDS - 1)) . '×',
		join ' and ',
		map { number(median(@{ $pages{$name}{$_} })) } @games
	];
}

printf "%s, with %s of shared buffers. The journals have %s and %s entries, in %s and %s.\n\n%s",
  describe_server(), query('postgres', 'SHOW shared_buffers'), number($entries),
  number(10 * $entries), @sizes,
  table([ 'Work', 'After 20 days, µs', 'After 200 days, µs', 'Ratio', 'Pages read' ],
	map { row(@{$_}) } @measures);
