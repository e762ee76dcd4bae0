# A simulation can be cancelled in each of its loops, and its memory does not grow with its actions.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('long_simulations');

local $ENV{PGOPTIONS} = '-c search_path=public,game_rules';

$node->safe_psql('postgres', <<'SQL');
\i test/pgtap/kitchen.psql
SELECT init('test secret'), create_character('player 1');
CREATE FUNCTION many(entry jsonb) RETURNS jsonb RETURN to_jsonb(array_fill(entry, '{1000}'));
CREATE FUNCTION minutes() RETURNS jsonb
RETURN (SELECT jsonb_agg(time '00:00' + n * interval '1 minute') FROM generate_series(1, 1000) n);
SQL

# Each would take minutes or more.
my %endless = (
	'actions' =>
	  q{'{"rounds": 1e5, "play": [{"call": "perform_action", "action": "tick", "times": 1e5}]}'},
	'refusals' =>
	  q{jsonb_build_object('sessions', minutes(), 'play', many('{"call": "collect_jobs"}'))},
	'picks of nothing' => q{jsonb_build_object('sessions', minutes(),
		'play', many('{"call": "sell_item", "item_id": {"every": true}}'))},
	'chances that miss' =>
	  q{jsonb_build_object('play', many('{"call": "collect_jobs", "chance": 0, "times": 1e5}'))},
	'calls for other days' => q{jsonb_build_object('sessions', minutes(),
		'play', many('{"call": "collect_jobs", "days": 9999}'))},
	'days without play' => q{jsonb_build_object('sessions', minutes(), 'days', '9999-')});

for my $name (sort keys %endless)
{
	my $late;
	my (undef, $output, $errors) =
	  $node->psql('postgres', <<"SQL", on_error_stop => 0, timeout => 30, timed_out => \$late);
SET statement_timeout = 300;
SELECT FROM simulate_players($endless{$name}, kitchen(), 1000, 3660);
RESET statement_timeout;
SELECT FROM grant_resources('player 1', '{"gold": 1}', request_id => '$name');
SELECT error ->> 'reason' FROM run_batch('[{"call": "collect_jobs", "character_id": "player 1", "request_id": "a"}]');
SQL

	like($errors, qr/\A[^\n]*statement timeout[^\n]*\z/, "$name are cancelled");
	like($output, qr/nothing_under_way\z/, 'and the connection goes on');
}
is( $node->safe_psql('postgres', q{SELECT balance('player 1', 'gold')}),
	scalar keys %endless,
	'with the real tables');

# The most kilobytes that a new backend has had by the end of a simulation.
sub peak
{
	my ($calls, $rounds) = @_;

	return $node->safe_psql('postgres', <<"SQL");
SELECT substring(pg_read_file('/proc/self/status') FROM 'VmHWM:\\s*(\\d+)')
FROM simulate_players('{"rounds": $rounds, "play": [$calls]}', kitchen(), 1, 1)
WHERE measure = 'actions' AND amounts[1] >= $rounds * 0.9 LIMIT 1
SQL
}

my %plays = (
	'actions, picks and refusals' => <<'JSON',
{"call": "roll_loot", "loot_table": "jar", "chance": 0.99}, {"call": "buy", "offer": {"highest": "cost"}},
{"call": "enhance_item", "item_id": {"lowest": "damage"}}, {"call": "sell_item", "item_id": {"every": true}},
{"call": "perform_action", "action": "feast"}, {"call": "claim_milestones", "track": {}, "requires": {"gold": 1}},
{"call": "mail_gift", "gift": {"gold": 1}}, {"call": "claim_parcel", "parcel_seq": {}}
JSON
	'cancelled jobs' => <<'JSON',
{"call": "grant_resources", "resources": {"gold": 1}}, {"call": "perform_action", "action": "roast"},
{"call": "cancel_job", "job_seq": {}}
JSON
	'undoing' => <<'JSON');
{"call": "adjust_stat", "stat": "wit", "delta": 1}, {"call": "undo_stat_change", "seq": {"highest": "position"}}
JSON

# Keeping 64 bytes in each round would take 875 kB.
cmp_ok(peak($plays{$_}, 15_000) - peak($plays{$_}, 1000), '<', 600, "kB gained over rounds of $_")
  for sort keys %plays;
cmp_ok(
	peak('{"call": "grant_item", "template": "pan"}', 3000) -
	  peak('{"call": "grant_item", "template": "pan"}', 20),
	'>', 600, 'what a player keeps would be noticed');

done_testing();
