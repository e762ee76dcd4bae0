# A copy of the Makefile and the test scripts around a tiny extension, in a
# directory that only its owner can enter.  The tests in test/harness break it.
package GameRules::Miniature;

use strict;
use warnings;

use Carp;
use Exporter 'import';
use File::Basename;
use File::Path qw(make_path);
use File::Temp qw(tempdir);
use IPC::Run;
use Test::More;

our @EXPORT_OK = qw(enter_miniature write_file run output_of ends_with programs_except);

sub write_file
{
	my ($path, $text) = @_;

	make_path(dirname($path));
	open my $file, '>', $path or croak "$path: $!";
	print {$file} $text;
	close $file or croak "$path: $!";
	chmod 0755, $path if $text =~ /^#!/;
	return;
}

# Run a command, and return its exit status and everything that it printed.
sub run
{
	my @command = @_;

	IPC::Run::run(\@command, '<', \undef, '>&', \my $output);
	return ($?, $output);
}

# Everything that a command printed, without the last newline.  It has to succeed.
sub output_of
{
	my @command = @_;
	my ($status, $output) = run(@command);

	croak "@command failed: $output" if $status;
	chomp $output;
	return $output;
}

# Check that a command ends in "success" or "failure", and prints these words.
sub ends_with
{
	my ($command, $ending, $words, $name) = @_;
	my ($status, $output) = run(@$command);

	return ok(($status ? 'failure' : 'success') eq $ending && $output =~ $words, $name)
	  || diag $output;
}

# Link every program on PATH, but for those named, into a new directory "programs".
sub programs_except
{
	my @hidden = @_;

	mkdir 'programs' or die "cannot make a directory: $!\n";
	symlink $_, 'programs/' . basename($_) for map { glob "'$_'/*" } split /:/, $ENV{PATH};
	unlink map { "programs/$_" } @hidden;
	return;
}

# The arguments are further files to copy.
sub enter_miniature
{
	my @further = @_;
	my $directory = tempdir(CLEANUP => 1);
	my @files = (
		qw(Makefile game_rules.control .ci src/rules/base.h src/rules/quotas.h src/rules/left_out.h),
		glob('sql/extension/*.awk sql/extension/*.sh'),
		qw(test/demo test/install-packages test/lib test/run test/with-server),
		qw(packaging/include test/targets.mk test/unit.mk test/unit/tap.h));

	system('cp', '-R', '--parents', @files, @further, $directory) == 0
	  or croak 'cannot copy the scripts';
	chdir $directory or croak "$directory: $!";
	delete @ENV{qw(TESTS FILES)};

	write_file('src/module.c', qq{#include "postgres.h"\n#include "fmgr.h"\nPG_MODULE_MAGIC;\n});
	write_file('test/pgtap/helpers.psql', "SET client_min_messages = warning;\n");
	write_file('sql/defaults/empty.csv', "key\n");
	write_file('sql/extension/schemas.sql', <<~'SQL');
		CREATE SCHEMA game_rules;
		CREATE FUNCTION game_rules.init() RETURNS int RETURN 1;
		CREATE SCHEMA game_rules_data;
		CREATE TABLE game_rules_data.shipped_sheets (sheet text, content text);
		CREATE FUNCTION game_rules_data.read_sheet(text, bytea) RETURNS text RETURN $1;
		SQL
	return;
}

# Leave the directory, so that it can be removed.
END { chdir '/' }

1;
