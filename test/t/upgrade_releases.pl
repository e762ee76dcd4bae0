# Each release's world goes through pg_upgrade with today's library installed, and is then updated.
use strict;
use warnings;

use GameRules::Copies qw(pg_upgrade privileges);
use GameRules::Releases
  qw(releases install_releases create_roles create_release released_rows client_agrees);
use GameRules::Test qw(new_node);
use Test::More;

local $ENV{PATH} = (install_releases())[1];

my ($old, $new) = map { new_node($_) } qw(old new);

$old->start;
create_roles($old);
create_release($old, $_, $_) for releases();

my %rows = map { $_ => released_rows($old, $_, $_) } releases();
my %privileges = map { $_ => privileges($old, $_) } releases();

pg_upgrade($old, $new);
$new->command_ok([qw(vacuumdb --all --analyze-only)], 'the new cluster can be analyzed');

for my $version (releases())
{
	is(privileges($new, $version), $privileges{$version}, "$version keeps its privileges");
	like(
		($new->psql($version, 'SELECT game_rules.rules_version()'))[2],
		qr/game_rules must be updated/,
		'and asks for the update');
	$new->safe_psql($version, 'ALTER EXTENSION game_rules UPDATE');
	is(released_rows($new, $version, $version), $rows{$version}, 'which keeps every row');
	client_agrees($new, $version, $version, 'replays and next rolls are the same');
}

done_testing();
