# The contenders that several measures share.  Each takes members to add or replace.
package Bench::Enhancing;

use strict;
use warnings;

use Exporter 'import';

our @EXPORT_OK = qw(extension plain_tables);

sub enhancer
{
	my ($schema, %members) = @_;

	return {
		calls => 40_000,
		done => "SELECT sum(enhance_draws) FROM $schema.items",
		agrees => [
			'item levels', "SELECT sum(hashtext(concat(character_id, item_id, enhancement_level)))
			FROM $schema.items"
		],
		%members
	};
}

sub extension
{
	my %members = @_;

	return enhancer(
		'game_rules_data',
		name => 'enhance_item',
		world => ['characters'],
		script => 'enhance_item',
		%members);
}

sub plain_tables
{
	my %members = @_;

	return enhancer('plain', world => [qw(characters plain)], %members);
}

1;
