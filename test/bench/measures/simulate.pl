# The same day of 100 actions on one connection: simulated, and played in batches.
use strict;
use warnings;

use Bench::Report qw(ratio);
use JSON::PP qw(encode_json);

my ($players, $days) = (10, 30);
my @items = map { 20_000_000 + $_ } 0 .. 4;
my @day = (
	{ call => 'perform_action', action => 'work', times => 60 },
	{ call => 'roll_loot', loot_table => 'treasure_chest', times => 20 },
	map { { call => 'enhance_item', item_id => "$_", times => 4 } } @items);
my %wealth = map { $_ => 100_000_000 } qw(gold rare_core prismatic_essence legendary_spark);
my $plan = encode_json(
	{
		start => [
			{ call => 'grant_resources', resources => \%wealth },
			map { { call => 'grant_item', template => 'warden_plate', item_id => "$_" } } @items
		],
		play => \@day
	});
my $calls = encode_json(\@day);
my %turn = (world => [qw(characters long_ladder work)], clients => 1, unit => 'actions');

return {
	most_rounds => 3,
	contenders => [
		{
			name => 'simulate',
			%turn,
			protocol => 'simple',
			reads => 1,
			calls => 100,
			each_call => $players * $days * 100,

			# A refusal would make this divide by zero.
			sql => "SELECT 1 / (count(*) = 0)::integer
				FROM game_rules.simulate('$plan', $players, $days) WHERE measure = 'refusals';"
		},
		{
			name => 'run_batch',
			%turn,
			protocol => 'simple',
			calls => 500,
			done => 'SELECT sum(seq) FROM game_rules_data.characters',
			sql => "SELECT 1 / (count(error) = 0)::integer FROM game_rules.run_batch((
				SELECT jsonb_agg(call - 'times' || jsonb_build_object('character_id', id(:character),
					'request_id', concat(:request, '-', place, '-', n)))
				FROM jsonb_array_elements('$calls') WITH ORDINALITY day (call, place),
					generate_series(1, (call ->> 'times')::integer) n));"
		}
	],
	figures => [
		ratio(
			'Actions a second in `simulate` against `run_batch`, on one connection',
			'simulate', 'run_batch', at_least => 3)
	]
};
