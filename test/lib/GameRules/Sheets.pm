# What the tests of the command game_rules_sheets share.
package GameRules::Sheets;

use strict;
use warnings;

use Exporter 'import';
use IPC::Run;
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils qw(append_to_file);
use Test::More;

our @EXPORT_OK = qw(python_checks runs write_file);

# Check the command's exit status and what it prints.
sub runs
{
	my ($arguments, $status, $output, $name) = @_;

	IPC::Run::run([ 'game_rules_sheets', @{$arguments} ], '<', \undef, '>&', \my $printed);
	is($? >> 8, $status, "$name: exit status");
	return like($printed, $output, $name);
}

# Run a script of test/workbooks against a server, in an empty directory, and count its checks as ours.
sub python_checks
{
	my ($node, $script) = @_;
	my @command =
	  (qw(/usr/bin/python3 -B), "test/workbooks/$script", PostgreSQL::Test::Utils::tempdir());

	local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
	IPC::Run::run(\@command, '<', \undef, '>', \my $checks, '2>', \my $errors);
	is($?, 0, "$script runs to its end") or diag($errors);
	for my $check (map { decode_json($_) } split /\n/, $checks)
	{
		ok($check->{passed}, $check->{name}) or diag($check->{got});
	}
	return;
}

sub write_file
{
	my ($path, $content) = @_;

	unlink $path;
	append_to_file($path, $content);
	return;
}

1;
