# The throwaway server is private, and nothing of it outlives its command.
# needs: script from bsdutils
use strict;
use warnings;

use GameRules::Miniature qw(enter_miniature run write_file);
use IPC::Run qw(start timeout);
use Test::More;
use Time::HiRes qw(sleep);

my $where = q{SELECT 'at ' || current_setting('data_directory') || ' as ' ||
	split_part(pg_read_file('postmaster.pid'), E'\n', 1) || '.'};

# Has the process ended?  Nothing may be there to reap it.
sub has_ended
{
	my ($pid) = @_;

	for (1 .. 300)
	{
		my ($gone, $stat) = run('cat', "/proc/$pid/stat");

		return 1 if $gone || $stat =~ /\) Z /;
		sleep 0.1;
	}
	return 0;
}

sub nothing_is_left
{
	my ($output, $name) = @_;
	my ($directory, $pid) = $output =~ m{at (\S+)/run/data as (\d+)\.};

	ok($pid && !-e $directory && has_ended($pid), $name) or diag $output;
	return;
}

sub wait_for
{
	my ($session, $output, $pattern) = @_;

	$session->pump until $$output =~ $pattern;
	return;
}

# Start a shell command on a terminal of its own, where Ctrl-C can be typed.
sub on_terminal
{
	my ($command, $keys, $screen) = @_;

	return start([ qw(script --quiet --return --command), "exec $command", '/dev/null' ],
		$keys, $screen, timeout(180));
}

enter_miniature();
write_file('examples/demo.sql', 'CREATE EXTENSION game_rules');
local @SIG{qw(INT QUIT)} = ('DEFAULT') x 2;
local @ENV{qw(PAGER PSQLRC SHELL TERM)} = qw(cat /dev/null /bin/sh dumb);
local $ENV{WHERE} = $where;

{
	local @ENV{qw(PGHOST PGUSER PGOPTIONS)} = ('/nonexistent', 'stranger', '-c work_mem=9MB');
	my ($status, $output) = run(
		qw(test/with-server -c fsync=on psql -XAt),
		map { ('-c', $_) } 'CREATE EXTENSION game_rules',
		'SHOW work_mem',
		'SHOW fsync', 'SHOW listen_addresses', $where);

	is($status, 0, 'the extension is installed');
	like($output, qr/^4MB\non\n\n/m, 'PG* is ignored, settings apply, and no port is open');
	nothing_is_left($output, 'nothing is left after success');
}

my ($status, $output) = run(
	qw(test/with-server sh -c),
	'test/with-server psql -XAtc "CREATE TABLE t ()" && psql -XAtc "CREATE TABLE t ()" -c "$WHERE"'
	  . ' && exit 7');
is($status >> 8, 7, 'two servers run at once, and the exit status is passed on');
nothing_is_left($output, 'nothing is left after failure');

my $waiting = q{sh -c 'psql -XAtc "$WHERE"; exec sleep 600'};
my ($keys, $screen) = ('', '');
my $session = on_terminal("test/with-server $waiting", \$keys, \$screen);
wait_for($session, \$screen, qr/as \d+\./);
$keys = "\cC";
$session->pump while length $keys;
ok(!$session->finish, 'Ctrl-C is a failure');
nothing_is_left($screen, 'nothing is left after Ctrl-C');

$screen = '';
$session = start([ 'sh', '-c', "exec test/with-server $waiting" ], \undef, \$screen, timeout(180));
wait_for($session, \$screen, qr/as \d+\./);
$session->signal('TERM');
$session->finish;
nothing_is_left($screen, 'nothing is left after SIGTERM');

$screen = '';
$session = on_terminal('make psql', \$keys, \$screen);
for my $typed ("\cC", "\cC", "SELECT 'init gave ' || game_rules.init(); $where;\n\\q\n")
{
	wait_for($session, \$screen, qr/postgres=# /);
	($keys, $screen) = ($typed, '');
	sleep 0.2;
}
wait_for($session, \$screen, qr/as \d+\./);
ok($session->finish && $screen =~ /init gave 1/, 'make psql outlives Ctrl-C at its prompt');
nothing_is_left($screen, 'nothing is left after make psql');

done_testing();
