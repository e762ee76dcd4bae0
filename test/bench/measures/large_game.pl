# Changing the rules of a game with 50,000 templates and 50,000 drop entries.
use strict;
use warnings;

use File::Temp;
use List::Util qw(min);
use Time::HiRes qw(sleep);

use Bench::Memory qw(watch_call);
use Bench::Server qw(query write_file);

my $edit = q{UPDATE game_rules_draft.item_templates SET value = value + 1 WHERE key = 'blade_7'};
my $publish = q{SELECT FROM game_rules.publish_rules('One more')};
my $keep = 'CREATE TABLE kept (document text); ALTER TABLE kept ALTER document SET STORAGE external;
	INSERT INTO kept SELECT game_rules.export_rules()';

sub import_kept
{
	my ($sql, $database) = @_;

	return (watch_call($sql, $database),
		size => query($database, 'SELECT octet_length(document) FROM kept'));
}

# pgbench ends a client whose statement fails, and says so.
sub publish_during_play
{
	my ($database, %variables) = @_;
	my $script = File::Temp->new;
	my $clients = min(40, $variables{characters});
	my $seconds = 1 + int($variables{characters} / 50);

	write_file(
		$script->filename, "\\set monster random(0, $variables{characters} * 10 - 1)
		SELECT FROM game_rules.roll_loot((10000000 + :client_id)::text, 'monster_' || :monster);");
	local $ENV{PGOPTIONS} = '-c statement_timeout=1s -c synchronous_commit=off';
	local $ENV{LC_ALL} = 'C';
	open my $play, '-|', "pgbench -n -c $clients -R 400 -T $seconds -f $script $database 2>&1"
	  or die "cannot run pgbench: $!\n";
	sleep $seconds / 10;
	my %timing = watch_call($publish, $database);
	my $output = do { local $/ = undef; <$play> };
	my $failed = () = $output =~ /client \d+ .*aborted/g;
	close $play or $failed or die "pgbench failed:\n$output\n";

	die "the play ended before the publish did\n"
	  if $seconds > 1
	  && !query($database, 'SELECT count(*) FROM game_rules.journal WHERE rules_version = 3');
	return (%timing, failed => $failed);
}

sub changer
{
	my ($name, $before, $driver) = @_;

	return {
		name => $name,
		world => [qw(characters large_game)],
		size => 1 / 40,
		before => $before,
		driver => $driver,
		clients => 1,
		calls => 0
	};
}

sub figure
{
	my ($title, $suffix, $name, $value, $most) = @_;

	return {
		title => $title,
		suffix => $suffix,
		value => sub { $value->($_[0]{$name}) },
		at_most => $most
	};
}

my $refuse = q{DO $$ BEGIN PERFORM game_rules.import_rules(document) FROM kept; RAISE 'accepted';
	EXCEPTION WHEN SQLSTATE 'RG012' THEN END $$};
my $by_size = sub { $_[0]{growth} / $_[0]{size} };

return {
	most_rounds => 3,
	contenders => [
		changer('publish', $edit, sub { watch_call($publish, @_) }),
		changer(
			'revert',
			"$edit; $publish",
			sub { watch_call('SELECT FROM game_rules.revert_rules(2)', @_) }),
		changer('publish during play', $edit, \&publish_during_play),
		changer(
			'import', $keep,
			sub { import_kept('SELECT FROM kept, game_rules.import_rules(document)', @_) }),
		changer(
			'refused import',
			qq{$keep; UPDATE kept SET document = replace(document, '"weight"', '"wieght"')},
			sub { import_kept($refuse, @_) })
	],
	figures => [
		figure('A publish of a large game', ' s', 'publish', sub { $_[0]{seconds} }, 2.3),
		figure('Its peak memory', ' MB', 'publish', sub { $_[0]{peak} / 1e6 }, 312),
		figure('A revert of it', ' s', 'revert', sub { $_[0]{seconds} }, 7),
		figure(
			'Of 40 connections, those with an action past 1 s across that publish',
			'',
			'publish during play',
			sub { $_[0]{failed} }, 0),
		figure(
			'Memory of its import, against the size of the document', '×', 'import', $by_size, 8),
		figure('The same when the import is refused', '×', 'refused import', $by_size, 8)
	]
};
