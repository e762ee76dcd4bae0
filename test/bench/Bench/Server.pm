# The server under test, and the databases that contenders start from.
package Bench::Server;

use strict;
use warnings;
use feature 'state';

use Exporter 'import';
use File::Basename qw(basename);
use List::Util qw(sum0);
use POSIX qw(sysconf _SC_CLK_TCK);

our @EXPORT_OK = qw(output_of read_file write_file query template fresh_copy prewarm
  server_cpu_seconds describe_server);

sub output_of
{
	my @command = @_;

	open my $pipe, '-|', @command or die "cannot run $command[0]: $!\n";
	my $output = do { local $/ = undef; <$pipe> };
	close $pipe or die "$command[0] failed\n$output\n";
	chomp $output;
	return $output;
}

sub psql
{
	my ($database, @arguments) = @_;

	local $ENV{PGOPTIONS} = '-c client_min_messages=warning -c synchronous_commit=off';
	return output_of(qw(psql -X -q -A -t -v ON_ERROR_STOP=1 -d), $database, @arguments);
}

sub query
{
	my ($database, @statements) = @_;

	return psql($database, map { ('-c', $_) } @statements);
}

# The database that these files of worlds/ make, each run on what the others left.
sub template
{
	my ($characters, @files) = @_;
	my $name = join '+', $characters, @files;

	return 'template0' if !@files;
	return $name if query('postgres', "SELECT 1 FROM pg_database WHERE datname = '$name'");

	my $parent = template($characters, @files[ 0 .. $#files - 1 ]);
	print {*STDERR} "(making the world $files[-1]) ";
	query('postgres', qq{CREATE DATABASE "$name" TEMPLATE "$parent"});
	psql($name, '-v', "characters=$characters", '-f', "worlds/$files[-1].sql");
	query($name, 'CREATE EXTENSION IF NOT EXISTS pg_prewarm',
		'VACUUM FULL', 'VACUUM FREEZE ANALYZE');

	# A rebuilt BRIN index covers the range that is still filling, as it never does in play.
	query(
		$name, q{SELECT brin_desummarize_range(indexrelid, t.relpages) FROM pg_index
		JOIN pg_class t ON t.oid = indrelid WHERE pg_get_indexdef(indexrelid) ~ 'USING brin'});
	return $name;
}

sub fresh_copy
{
	my ($template, $name) = @_;

	query('postgres', qq{CREATE DATABASE $name TEMPLATE "$template"});
	query($name, 'SET synchronous_commit = on', 'CREATE TABLE flush_the_copy ()');
	return $name;
}

sub prewarm
{
	my ($database) = @_;

	return query(
		$database, q{SELECT pg_prewarm(oid) FROM pg_class
		WHERE relkind IN ('r', 'i', 't') AND relnamespace <> 'pg_catalog'::regnamespace});
}

sub read_file
{
	my ($path) = @_;

	open my $file, '<', $path or die "cannot read $path: $!\n";
	my $text = do { local $/ = undef; <$file> };
	close $file;
	return $text;
}

sub write_file
{
	my ($path, @text) = @_;

	open my $file, '>', $path or die "cannot write $path: $!\n";
	print {$file} @text;
	close $file or die "cannot write $path: $!\n";
	return;
}

# A process's parent, its own clock ticks, and those of its children that have ended.
sub process_times
{
	my ($pid) = @_;
	my @fields = split ' ', (eval { read_file("/proc/$pid/stat") } // '') =~ s/.*[)]//sr;

	return @fields ? ($fields[1], $fields[11] + $fields[12], $fields[13] + $fields[14]) : (0, 0, 0);
}

# What all of the server's processes have taken so far.
sub server_cpu_seconds
{
	state $postmaster =
	  query('postgres', q{SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)});
	my (undef, $own, $ended) = process_times($postmaster);
	my $living = sum0 map { $_->[1] }
	  grep { $_->[0] == $postmaster } map { [ process_times(basename($_)) ] } glob '/proc/[0-9]*';

	# A backend that ended meanwhile may be in neither sum.
	return server_cpu_seconds() if (process_times($postmaster))[2] != $ended;
	return ($own + $living + $ended) / sysconf(_SC_CLK_TCK);
}

sub describe_server
{
	my ($processor) = read_file('/proc/cpuinfo') =~ /^model name\s*: (.*)/m;

	return sprintf 'PostgreSQL %s on %d cores of %s',
	  query('postgres', 'SHOW server_version') =~ s/ .*//r, output_of('nproc'),
	  $processor // output_of('uname', '-m');
}

1;
