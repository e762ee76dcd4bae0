# What reads count, and warn of, when entries have been pruned or erased.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('pruned_reads', conf => "game_rules.test_clock = '2040-03-01'");

local $ENV{PGOPTIONS} = '-c search_path=game_rules,public';
local $ENV{PGTZ} = 'UTC';

# The output, and then the warnings.
sub answer
{
	my ($statement) = @_;
	my ($status, $output, $errors) = $node->psql('postgres', $statement);

	die "$errors\n" if $status != 0;
	return join '|', $output, $errors =~ /WARNING:  (.*)/g;
}

# The trials in each of the periods between these times of January.
sub trials
{
	my @times = @_;

	return answer(
		'SELECT ' . join ', ',
		map {
			"(SELECT coalesce(max(trials), 0) FROM observed_odds('2040-01-$times[$_ - 1]', '2040-01-$times[$_]'))"
		} 1 .. $#times);
}

answer(<<'SQL');
SET game_rules.test_clock = '2040-01-02 06:00';
SELECT init('test secret');
SELECT create_character('aria'), create_character('bram');
SELECT count(roll_loot('aria', 'common_monster')) FROM generate_series(1, 10);
SELECT count(roll_loot('bram', 'common_monster')) FROM generate_series(1, 1);
SET game_rules.test_clock = '2040-01-02 18:00';
SELECT count(roll_loot('aria', 'common_monster')) FROM generate_series(1, 30);
SELECT count(roll_loot('bram', 'common_monster')) FROM generate_series(1, 3);
SELECT grant_item('aria', 'iron_longsword', 'sword');
SQL

my @times = ('01 12:00', '02', '02 12:00', '02 17:00', '03 12:00');
my $cut = qr/(?:\|entries of 2040-01-02 have been pruned or erased[^|]*){3}\z/;

is(trials(@times), '0|11|0|33', 'rolls count at their times');
answer(q{SELECT erase_character('bram')});
like(trials(@times), qr/\A0\|14\|0\|30$cut/, 'erased ones count at the start of their day');
answer(q{SELECT prune_journal('2040-01-02 12:00')});
like(trials(@times), qr/\A0\|14\|0\|30$cut/, 'a day may be pruned in part');
answer(q{SELECT prune_journal('2040-02-01')});
like(trials(@times), qr/\A0\|44\|0\|0$cut/, 'and pruned ones count at its start too');
is(trials('01', '02', '03', '04'), '0|44|0', 'whole days give no warning');

my $pruned = '0|entries 1 to 41 of character "aria" have been pruned, and are left out';

answer(q{SELECT grant_resources('aria', '{"gold": 1}')});
is(answer("SELECT count(*) FROM $_->[0]"), $_->[1], $_->[0])
  for [ q{journal_entries('aria', until => '2040-02-01')}, $pruned ],
  [ q{journal_entries('aria', before_seq => 42)}, $pruned ],
  [ q{explain_streak('aria', 'sword')}, $pruned ],
  [ q{journal_entries('aria', until => '2040-01-01')}, 0 ],
  [ q{journal_entries('aria', since => '2040-02-01')}, 1 ],
  [ q{journal_entries('aria')}, 1 ];

done_testing();
