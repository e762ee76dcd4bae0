# Requests that 0.2.0's own library recorded replay after the update, however they were written.
# What they moved can be clawed back.
use strict;
use warnings;

use GameRules::Releases qw(install_releases released_library use_library);
use GameRules::Test qw(new_node);
use Test::More;

my $library = released_library('0.2.0');
my ($tree, $path) = install_releases();
local $ENV{PATH} = $path;

my $node = new_node('old_requests');

use_library($tree, $library);
$node->start;

# Whether each call was replayed, or else its SQLSTATE.
sub answers
{
	my (@calls) = @_;
	my $script = join '',
	  map { "SELECT replayed FROM game_rules.$_;\n\\if :ERROR\n\\echo :SQLSTATE\n\\endif\n" }
	  @calls;

	return join ' ', split /\n/, ($node->psql('postgres', $script, on_error_stop => 0))[1];
}

sub parcels
{
	my ($id) = @_;
	my $terms = "expires_at => now() + interval '30 days', request_id =>";

	return (
		qq{send_parcel('aria', '{"gold": 5, "items": ["$id"]}', 'bram', $terms '$id 1')},
		qq{send_parcel('aria', '{"gold": 5}', price => '{"gold": 9}', $terms '$id 2')},
		qq{mail_gift('aria', '{"gold": 5}', $terms '$id 3')},
		qq{mail_campaign('aria', '$id', '{"gold": 5}', $terms '$id 4')});
}

my @open = parcels('open');
my @ended = parcels('ended');
my @spellings = (
	q{enhance_item('aria', 'plate', request_id => 'left out')},
	q{enhance_item('aria', 'plate', protect => false, request_id => 'false')},
	q{enhance_item('aria', 'plate', NULL, NULL, NULL, NULL, request_id => 'null')},
	q{send_parcel('aria', '{"gold": 1}', NULL, '{"gold": 2}', NULL, NULL, NULL, request_id => 'nulls')}
);

$node->safe_psql('postgres', <<'SQL');
CREATE EXTENSION game_rules VERSION '0.2.0';
SET search_path = game_rules;
SELECT init(), create_character('aria'), create_character('bram'),
	grant_resources('aria', '{"gold": 900000, "uncommon_shard": 900, "rare_core": 900}');
SELECT grant_item('aria', 'warden_plate', id) FROM unnest('{plate, open, ended}'::text[]) id;
SQL
is(answers(@ended), 'f f f f', '0.2.0 sends parcels');
$node->safe_psql('postgres',
	q{SELECT game_rules.recall_parcel('aria', parcel_seq) FROM game_rules.parcels});
is(answers(@open, @spellings), 'f f f f f f f f', 'and makes other calls');

use_library($tree);
$node->safe_psql('postgres', 'ALTER EXTENSION game_rules UPDATE');

is(answers(@spellings), 't t t t', 'a request replays with what it left out, or passed as NULL');
is(answers(@open), 't t t t', 'and with a time that is counted from now');
is(answers(@ended), 't t t t', 'also if its parcel has ended');

my $conflicts = 'RG008 RG008 RG008 RG008';

is(answers(map { s/30 days/7 days/r } @open), $conflicts, 'another span of time is a conflict');
is(answers(map { s/"gold": 5/"gold": 6/r } @$_), $conflicts, 'and so are other goods')
  for \@open, \@ended;
is( answers(
		$ended[0] =~ s/"ended"/"plate"/r,
		$ended[0] =~ s/'bram'/price => '{"gold": 1}'/r,
		$ended[2] =~ s/request_id/reason => 'Why', request_id/r,
		$ended[3] =~ s/'ended',/'other', reason => 'ended', gift =>/r),
	$conflicts,
	'another item, addressee, reason or campaign');

is( $node->safe_psql('postgres',
		<<'SQL'), "ended\nopen", 'items that 0.2.0 put in parcels are found');
SELECT c.taken #>> '{items, 0, item_id}'
FROM generate_series(4, 3, -1) granted, game_rules.claw_back('aria', granted, 'A mistake') c
SQL

done_testing();
