# Enhancements in batches, against single calls, all with durable commits.
use strict;
use warnings;

use Bench::Enhancing qw(extension plain_tables);
use Bench::Report qw(ratio);

my %turn = (durable => 1, calls => 20_000, agrees => undef);

# Each client has an item and a random order of the characters to itself, so batches do meet.
sub pick
{
	my ($suffix, $number) = @_;

	return "\\set character$suffix 10000000 + permute($number, :characters, :client_id)
		\\set request$suffix 10000000 + permute(($number) * :clients + :client_id, 90000000, 2)
		\\set item 20000000 + :client_id\n";
}

sub call
{
	my ($character, $item, $request, $more) = @_;

	return qq({"call": "enhance_item", "character_id": "$character", "item_id": "$item", )
	  . qq("request_id": "$request"$more});
}

# Only the simple protocol lets pgbench write the JSON, as a client would.
sub hundred
{
	my ($name, $refuses) = @_;
	my @calls = map {
		call(":character$_", ':item', ":request$_",
			$refuses && $_ % 2 ? ', "expected_level": 9' : '')
	} 1 .. 100;

	return extension(
		%turn,
		name => $name,
		calls => 800,
		unit => 'calls',
		protocol => 'simple',
		sql => join('', map { pick($_, ":turn * 100 - $_") } 1 .. 100)
		  . "SELECT * FROM game_rules.run_batch('[@{[ join ', ', @calls ]}]');",
		done => 'SELECT sum(enhance_draws) * ' . ($refuses ? 2 : 1) . ' FROM game_rules_data.items'
	);
}

my $pick = pick('', ':turn - 1');
my $one = call((map { "' || :$_ || '" } qw(character item request)), '');

return {
	alternate => 1,
	chart => 'Enhancements a second in batches, durable commits',
	contenders => [
		hundred('a batch of 100', 0),
		hundred('half of them refused', 1),
		extension(
			%turn,
			name => 'a batch of one',
			sql => "$pick SELECT * FROM game_rules.run_batch(('[$one]')::jsonb);"),
		extension(
			%turn,
			sql =>
			  "$pick SELECT * FROM game_rules.enhance_item(:character, :item, request_id => :request);"
		),
		plain_tables(
			%turn,
			name => 'bare UPDATE',
			sql =>
			  "$pick UPDATE plain.characters SET seq = seq + 1 WHERE character_id = :character;",
			done => 'SELECT sum(seq) FROM plain.characters')
	],
	figures => [
		ratio(
			'`run_batch` of 100 `enhance_item` against single calls, durable commits',
			'a batch of 100',
			'enhance_item', at_least => 4),
		ratio(
			'The same against single bare `UPDATE`s',
			'a batch of 100',
			'bare UPDATE', at_least => 2.5),
		ratio(
			'The same with half of the calls refused, against none',
			'half of them refused',
			'a batch of 100',
			at_least => 1),
		ratio(
			'A batch of one against the plain function',
			'a batch of one',
			'enhance_item', at_least => 0.8)
	]
};
