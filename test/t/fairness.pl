# A player can check every roll with the program in docs/fairness.md and a revealed secret.
# needs: python3 from python3
use strict;
use warnings;

use Digest::SHA qw(sha256_hex);
use GameRules::Test qw(start_node);
use IPC::Run qw(run);
use PostgreSQL::Test::Utils;
use Test::More;

my $node = start_node('fairness');
my ($program) = slurp_file('docs/fairness.md') =~ /^```python\n(.*?)^```/ms;

local $ENV{PGCLIENTENCODING} = 'UTF8';
local $ENV{PGOPTIONS} = '-c search_path=game_rules';

# The page's draws for a query of character, mode, subject, purpose, attempt and range.
sub page_draws
{
	my ($secret, $query) = @_;
	my $rows = $node->safe_psql('postgres', $query);
	my $driver = <<'PYTHON';
import sys
for line in sys.stdin.buffer.read().decode().splitlines():
    *texts, attempt, size = line.split("|")
    print(draw(bytes.fromhex(sys.argv[1]), *texts, int(attempt), int(size)))
PYTHON

	run([ 'python3', '-c', $program . $driver, $secret ], \$rows, \my $draws)
	  or die 'the program of the page failed';
	chomp $draws;
	return $draws;
}

my $promised = $node->safe_psql('postgres', <<"SQL");
SELECT init('test secret'), rotate_secret('another secret') \\gset
SELECT adopt_character('zo\xc3\xab', '{"gold": 900000, "uncommon_shard": 900, "rare_core": 900}',
	'[{"item_id": "plate", "template": "warden_plate"}]') \\gset
SELECT count(*) FROM characters, enhance_until(character_id, 'plate', 3),
	reforge_item(character_id, 'plate') \\gset
SELECT count(*) FROM characters c, generate_series(1, 100) n,
	award_kill(ARRAY[c.character_id], n, 0, 0, 9, 0.5, 'elite_monster') \\gset
SELECT sha256 FROM secrets WHERE retired_at IS NULL;
SQL
my $secret = $node->safe_psql('postgres',
	qq{SELECT rotate_secret() \\gset\nSELECT encode(reveal_secret(2), 'hex')});
is(sha256_hex(pack 'H*', $secret), $promised, 'the revealed secret has the hash that was public');

my $rolls = q{FROM journal, jsonb_to_recordset(rolls) AS r (subject text, purpose text,
	attempt bigint, range bigint, draw bigint, chance numeric, success boolean, picked text)};
is( $node->safe_psql('postgres', "SELECT DISTINCT purpose $rolls ORDER BY 1"),
	join("\n", qw(create drop enhance gold reforge)),
	'the story has rolls of each kind');
is( page_draws($secret, "SELECT character_id, mode, subject, purpose, attempt, range $rolls"),
	$node->safe_psql('postgres', "SELECT draw $rolls"),
	'the page gives every draw');
is($node->safe_psql('postgres', "SELECT bool_and(success = (draw < chance * range)) $rolls"),
	't', 'and every success');

is($node->safe_psql('postgres', <<"SQL"), 't|2', 'and the first pick of each set of properties');
SELECT bool_and(picked = (
	SELECT min(key) FROM (
		SELECT key, sum(weight) OVER (ORDER BY key) AS upto
		FROM game_rules_draft.properties JOIN game_rules_draft.property_ranges ON property = key
		WHERE rarity = 'rare') laid_out
	WHERE draw < upto)), count(*)
$rolls WHERE subject = 'item:1' AND attempt = 1 AND picked IS NOT NULL
SQL

# Just over a third of 2^64: a third of the numbers are rejected, and one block in 81.
my $arguments = q{'aria', 'base', 'kill', 'gold', n, 6148914691236517206};
is( page_draws($secret, "SELECT $arguments FROM generate_series(1, 1000) n"),
	$node->safe_psql(
		'postgres', "SELECT compute_draw('\\x$secret', $arguments) FROM generate_series(1, 1000) n"
	),
	'also where numbers and whole blocks are rejected');

done_testing();
