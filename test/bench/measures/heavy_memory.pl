# The memory that it takes to read and move characters whose items have much data.
use strict;
use warnings;

use Bench::Memory qw(peak_contender peak_measure);

sub heavy_call
{
	my ($name, $id, $call, %more) = @_;

	return peak_contender(
		$name, $call,
		"SELECT sum(octet_length(body)) FROM game_rules_data.journal WHERE character_id = '$id'",
		world => ['heavy_hoard'],
		%more);
}

sub moves
{
	my ($id, $what, %more) = @_;

	return heavy_call("an export in parts of $what",
		$id, "SELECT count(*) FROM game_rules.export_character_parts('$id')", %more),
	  heavy_call(
		"an import in parts of $what",
		$id,
		"SELECT game_rules.import_character_part(id, document) FROM parts WHERE id = '$id' ORDER BY number",
		before => "SELECT game_rules.erase_character('$id')",
		%more);
}

my $reset = q{'hoarder', max_rows => 1};

return peak_measure(
	"the packed journal's size",
	heavy_call(
		'reading a reset',
		'hoarder', "SELECT count(*) FROM game_rules.journal_entries($reset)"),
	heavy_call('wording a reset', 'hoarder', "SELECT count(*) FROM game_rules.history($reset)"),
	moves('hoarder', 'a reset'),
	heavy_call(
		'an audit of many edits',
		'scribe',
		q{SELECT count(*) FROM game_rules.audit('scribe')},
		at_most => 0.25),
	moves('scribe', 'many edits', at_most => 0.25));
