# Until the library is loaded, anyone can SET a name under its prefix.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('clock');

$node->safe_psql('postgres', <<'SQL');
SELECT game_rules.init(), game_rules.create_character('aria');
CREATE ROLE backend;
SELECT game_rules.grant_access('backend', 'backend');
SQL

my (undef, $is_past) = $node->psql('postgres', <<'SQL');
SET ROLE backend;
SET game_rules.test_clock = '2999-01-01';
SELECT seq FROM game_rules.grant_resources('aria', '{"gold": 1}') \gset
SELECT recorded_at <= now() FROM game_rules.journal;
SQL
is($is_past, 't', 'a test clock that a plain role sets before the first call is ignored');

done_testing();
