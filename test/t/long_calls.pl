# Calls that go through many rows can be cancelled.
use strict;
use warnings;

use GameRules::Test qw(start_node sqlstate);
use Test::More;

my $node = start_node('long_calls');

local $ENV{PGOPTIONS} = '-c search_path=game_rules';

# Runs of a thousand attempts, from long ago.
$node->safe_psql('postgres', <<'SQL');
SET game_rules.test_clock = '2001-01-01';
SELECT init('test secret');
UPDATE game_rules_draft.enhancement_levels SET chance = 0, cost = '{}';
SELECT publish_rules('Hopeless');
SELECT adopt_character('aria', items => '[{"item_id": "sword", "template": "iron_longsword"}]');
SELECT enhance_until('aria', 'sword', 1) FROM generate_series(1, 800);
CREATE TABLE public.kept AS SELECT export_character('aria', 50) AS document;
SELECT create_character('p' || n) FROM generate_series(1, 1000) n;
SQL

my $state = q{SELECT count(*), sum(seq) FROM journal};
my $before = $node->safe_psql('postgres', $state);
my $gift = q{jsonb_build_object('items', array_fill('{"template": "emberfang"}'::jsonb, '{100}'))};

# An error's context shows that the call was cancelled inside its work, and not after it.
my %context_of = (
	q{audit('aria')} => 'while auditing character',
	q{prune_journal('infinity')} => 'function game_rules.prune_journal',
	qq{mass_grant('slow', $gift)} => 'function game_rules_data.run_campaign',
	q{explain_streak('aria', 'sword')} => 'function game_rules.explain_streak');

for my $call (sort keys %context_of)
{
	my (undef, undef, $errors) = $node->psql('postgres', <<"SQL");
SELECT xp_share(1);
SET statement_timeout = 500;
DO \$\$ BEGIN LOOP
	BEGIN PERFORM $call; RAISE SQLSTATE 'TT000'; EXCEPTION WHEN SQLSTATE 'TT000' THEN END;
END LOOP; END \$\$;
SQL

	like($errors, qr/statement timeout.*\Q$context_of{$call}\E/s, "$call is cancelled");
}
is(sqlstate($node, q{SET statement_timeout = 40; SELECT export_character('aria')}),
	'57014', 'and so is an export');
is($node->safe_psql('postgres', $state), $before, 'which changes nothing');

is( $node->safe_psql(
		'postgres', q{SELECT erase_character('aria') \gset
		SELECT import_character('aria', document) FROM public.kept \gset
		SELECT count(*) FROM journal}),
	50,
	'its newest entries can be moved, though they are far more than an ordinary argument');

done_testing();
