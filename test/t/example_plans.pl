# The plans of each example game can be played, and keep their limits.
#
# needs: matplotlib.py from python3-matplotlib
# needs: openpyxl.py from python3-openpyxl
# needs: psycopg.py from python3-psycopg
use strict;
use warnings;

use File::Basename;
use GameRules::Test qw(new_node);
use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $node = new_node('plans');
$node->start;

local @ENV{qw(PGHOST PGPORT PGCLIENTENCODING)} = ($node->host, $node->port, 'UTF8');
my $page = PostgreSQL::Test::Utils::tempdir() . '/report.html';

# The exit status of a command that writes a report, and what it printed.
sub report
{
	my @command = @_;

	IPC::Run::run([ @command, qw(--players 10 --jobs 1 --output), $page ],
		'<', \undef, '>&', \my $printed);
	return ($? >> 8, $printed);
}

sub keeps_limits
{
	my ($name, $folder, @command) = @_;
	my ($status, $printed) = report(@command);
	my @plans = map { basename($_) =~ s/^plan_|\.\w+$//gr } glob "$folder/plans/*";

	is($status, 0, "$name: the plans run, and break no limit") or diag $printed;
	like($printed, qr/^  $_: /m, "$name: $_ is among them") for @plans;
	like($printed, qr/^\d+ limits? holds?\.$/m, "$name: there are limits");
	return;
}

for my $game ('', map { basename(dirname($_)) } glob 'examples/games/*/sheets')
{
	my ($name, $folder) = $game ? ($game, "examples/games/$game") : qw(shipped examples);

	local @ENV{qw(GAME PGDATABASE)} = ($game, $name);
	$node->safe_psql('postgres', qq{CREATE DATABASE "$name"});
	keeps_limits($name, $folder, 'examples/simulate');

	# Limits are judged under the draft, so the published rules need a run of their own.
	keeps_limits("$name as published", $folder, qw(game_rules_report simulate), "$folder/plans")
	  if -d "$folder/draft";
}

local $ENV{GAME} = 'chess';
my ($status, $printed) = report('examples/simulate');
is($status, 2, 'an unknown game is refused');
like($printed, qr/^  farm$/m, 'with a list of those that there are');

done_testing();
