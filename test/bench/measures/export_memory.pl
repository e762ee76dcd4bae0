# The memory that it takes to export and import a character with 100,000 items.
use strict;
use warnings;

use Bench::Memory qw(peak_contender peak_measure);

sub copier
{
	my ($name, $call, $folded, %more) = @_;
	my $from = 'FROM documents WHERE max_entries IS ' . ($folded ? 'NOT NULL' : 'NULL');

	return peak_contender(
		$name,
		"SELECT $call IS NULL $from",
		"SELECT pg_column_size(document) $from", %more);
}

my $export = q{game_rules.export_character('hoarder', max_entries)};
my $import = q{game_rules.import_character('hoarder', document)};
my %erased = (before => q{SELECT game_rules.erase_character('hoarder')});

return peak_measure(
	"the document's size",
	copier('an export', $export, 0),
	copier('an export that folds', $export, 1),
	copier(
		'an export in parts', q{game_rules.export_character_parts('hoarder')}, 0, at_most => 0.5),
	copier('an import', $import, 0, %erased),
	copier('an import of checkpoints', $import, 1, %erased));
