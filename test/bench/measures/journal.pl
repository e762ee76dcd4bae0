# What one enhancement adds to the journal and to the WAL.
use strict;
use warnings;

use Bench::Enhancing qw(extension);

# From empty, so that the indexes are as full as inserts alone leave them.
my %turn = (
	calls => 100_000,
	before => 'TRUNCATE game_rules_data.journal',
	probes => {
		journal_bytes => q{SELECT pg_total_relation_size('game_rules_data.journal')},
		wal_bytes => q{SELECT pg_current_wal_insert_lsn() - '0/0'}
	},
	agrees => undef);

sub bytes_each
{
	my ($title, $contender, $probe, %target) = @_;

	return {
		title => "$title, $contender",
		value => sub { $_[0]{$contender}{$probe} / $_[0]{$contender}{done} },
		%target
	};
}

my $journal = 'Journal bytes per enhancement, indexes included';
my $wal = 'WAL bytes per enhancement';

return {
	most_rounds => 1,
	contenders => [
		extension(%turn, name => '8-byte ids'),
		extension(%turn, name => 'UUIDs', world => ['uuids'], script => 'enhance_item_uuids')
	],
	figures => [
		bytes_each($journal, '8-byte ids', 'journal_bytes', at_most => 350),
		bytes_each($journal, 'UUIDs', 'journal_bytes', at_most => 350),
		bytes_each($wal, '8-byte ids', 'wal_bytes'),
		bytes_each($wal, 'UUIDs', 'wal_bytes')
	]
};
