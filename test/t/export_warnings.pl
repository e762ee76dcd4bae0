# What an export warns of.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('export_warnings');

local $ENV{PGOPTIONS} = '-c search_path=game_rules,public';

sub warnings_of
{
	my ($statement) = @_;
	my ($status, undef, $errors) = $node->psql('postgres', $statement);

	die "$errors\n" if $status != 0;
	return $errors;
}

$node->safe_psql('postgres', <<'SQL');
SELECT init('test secret');
SELECT adopt_character('aria', '{"gold": 100}'), create_character('bram');
SELECT transfer_resources('aria', 'bram', '{"gold": 60}'), spend_resources('aria', '{"gold": 1}');
SQL

is(warnings_of(q{SELECT export_character('aria', 0)}), '', 'a sound journal folds without a word');
like(
	warnings_of(
		q{DELETE FROM game_rules_data.journal WHERE seq = 2; SELECT export_character('aria', 0)}),
	qr/WARNING: .* do not add up/,
	'an export warns if it folds a fault away');

done_testing();
