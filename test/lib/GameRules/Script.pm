# Deals scenes into the turns of one round of the workload.
#
# A turn is a list of transactions, and a transaction has "calls" and an "end",
# COMMIT or ROLLBACK.  The same seed, round and rules give the same turns.
package GameRules::Script;

use strict;
use warnings;

use Exporter 'import';
use GameRules::Scenes qw(deck pick);
use JSON::PP;
use List::Util qw(shuffle);
use POSIX qw(strftime);

our @EXPORT_OK = qw(script in_batch round_start @CHARACTERS @MODES);

our @CHARACTERS = ('aria', 'bram', 'Zed', "o'neil");
our @MODES = qw(base vampire);

# A round is too short to prune its own entries, and late enough to prune the last one's.
my $day = 86_400;
my $round_seconds = 10 * $day;
my $seconds_between_rounds = 30 * $day;
my $first_round = 2_208_988_800;    # 2040-01-01

my $json = JSON::PP->new->canonical;

sub timestamp
{
	my ($time) = @_;

	return strftime('%F %T+00', gmtime $time);
}

sub round_start
{
	my ($round) = @_;

	return timestamp($first_round + $round * $seconds_between_rounds);
}

sub literal
{
	my ($value) = @_;

	return $$value if ref $value eq 'SCALAR';
	return 'ARRAY[' . join(', ', map { literal($_) } @$value) . ']' if ref $value eq 'ARRAY';
	$value = $json->encode($value) if ref $value;
	return q{'} . $value =~ s/'/''/gr . q{'};
}

# One call of a scene, as SQL and what it is to be checked against.  If a batch can make it, the
# query "object" gives its JSON.
sub write_call
{
	my ($stage, $number, $action, %given) = @_;
	my $medals = delete $given{medals} // {};
	my %usual = (
		character_id => $stage->{hero},
		mode => $stage->{mode},
		request_id => "$stage->{serial}.$number");
	my %arguments =
	  ((map { $_ => $usual{$_} } grep { $usual{$_} } @{ $stage->{parameters}{$action} }), %given);

	my $wait = delete $arguments{after} // 0;

	$stage->{time} += $wait;
	delete @arguments{ grep { !defined $given{$_} } keys %given };
	my $earlier = $arguments{seq} // $arguments{parcel_seq} // $arguments{job_seq};
	my %values =
	  map { $_ => /^(?:parcel_|job_)?seq$/ ? 'j.seq' : literal($arguments{$_}) } keys %arguments;
	my @names = sort keys %values;
	my $types = $stage->{batchable}{$action};

	# Without the entry there is no call: with a NULL, it would differ from its duplicate.
	my $entries =
	  defined $earlier
	  ? sprintf(
		'(SELECT seq FROM game_rules.journal WHERE (character_id, request_id) = (%s, %s)) j',
		literal($stage->{hero}),
		literal("$stage->{serial}.$earlier"))
	  : '(SELECT) j';
	my %call = (
		action => $action,
		request_id => $arguments{request_id} && $usual{request_id},
		medals =>
		  { map { (($stage->{$_} // $_) . "|$stage->{mode}" => $medals->{$_}) } keys %$medals },
		time => timestamp($stage->{time}),
		has_waited => $wait > 0,
		query => "SELECT jsonb_agg(r) FROM $entries, game_rules.$action("
		  . join(', ', map { "$_ => $values{$_}" } @names) . ') r');

	$call{object} = sprintf q{SELECT jsonb_build_object('call', '%s', %s) FROM %s}, $action,
	  join(', ', map { "'$_', ($values{$_})::$types->{$_}" } @names), $entries
	  if $types && $arguments{request_id};
	$call{sql} = "SET LOCAL game_rules.test_clock = '$call{time}'; $call{query}";
	return \%call;
}

# The same call as a batch of one.  It gives its rows as the function does, or else its error.
sub in_batch
{
	my ($call) = @_;

	return $call if !$call->{object};
	return { %$call, in_batch => 1, sql => <<"SQL" };
SET LOCAL game_rules.test_clock = '$call->{time}';
SELECT (SELECT coalesce(error, '[]' || result)
	FROM ($call->{object}) o (call), game_rules.run_batch(jsonb_build_array(call)))
SQL
}

# A scene is played once, or twice at the same moment, or rolled back and perhaps then played.
sub write_turns
{
	my ($stage, $card) = @_;
	my $number = 0;
	my @calls = map { write_call($stage, $number++, @$_) } $card->{scene}->($stage);
	my @groups = $card->{solo} && rand() < 0.4 ? \@calls : map { [$_] } @calls;
	my @ends =
	  @{ pick((['COMMIT']) x 6, ([qw(COMMIT COMMIT)]) x 2, ['ROLLBACK'], [qw(ROLLBACK COMMIT)]) };
	my @turns;

	for my $end ($card->{once} ? 'COMMIT' : @ends)
	{
		push @turns, [ map { +{ calls => $_, end => $end } } @groups ];
	}
	return @turns;
}

sub publishing_turn
{
	my $sql =
	  sprintf q{UPDATE game_rules_draft.enhancement_levels SET chance = %.3f WHERE level = 2;
		SELECT to_jsonb(game_rules.publish_rules('During play'))}, rand;

	return [ { calls => [ { action => 'publish_rules', sql => $sql } ], end => 'COMMIT' } ];
}

# Arguments: seed; round; decks, each of which has every scene; publishes;
# content, by mode; parameters, the names of each function's arguments; and batchable, their
# types, for the functions that a batch can call.
sub script
{
	my (%plan) = @_;
	my $start = $first_round + $plan{round} * $seconds_between_rounds;
	my @turns;

	srand $plan{seed} * 100_003 + $plan{round};
	my @cards = map { shuffle deck() } 1 .. $plan{decks};
	for my $n (0 .. $#cards)
	{
		my %stage = (
			mode => pick(@MODES),
			serial => "$plan{round}.$n",
			time => $start + int($round_seconds * $n / @cards),
			%plan{qw(parameters batchable)});

		@stage{qw(hero other)} = shuffle @CHARACTERS;
		$stage{content} = $plan{content}{ $stage{mode} };
		push @turns, write_turns(\%stage, $cards[$n]);
	}
	for my $n (1 .. $plan{publishes})
	{
		splice @turns, @turns * $n / ($plan{publishes} + 1), 0, publishing_turn();
	}
	srand;
	return \@turns;
}

1;
