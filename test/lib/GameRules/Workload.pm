# A seeded random workload of every action, on a few characters.
#
#   my $workload = GameRules::Workload->new($node);
#   $workload->play(isolation => 'SERIALIZABLE');
#   $workload->books_are_right('at SERIALIZABLE');
#
# TEST_SEED decides the calls, their arguments and times, and the order in which
# they are handed out.  How the connections then interleave is up to the server.
package GameRules::Workload;

use strict;
use warnings;

use GameRules::Client;
use GameRules::Scenes qw(subjects);
use GameRules::Script qw(script in_batch round_start @CHARACTERS @MODES);
use IO::Select;
use JSON::PP;
use POSIX ();
use PostgreSQL::Test::Utils;
use Socket;
use Storable qw(store_fd fd_retrieve);
use Test::More;

my $json = JSON::PP->new->canonical;

# Medals are counted by the workload itself.  One hire reaches any goal, and
# anyone can beat a boss, so that scenes need not know how the game is tuned.
my $edit_rules = <<'SQL';
SET search_path = game_rules_draft;
INSERT INTO resources (key, name, cleared_by) VALUES ('medal', 'Medal', 'never');
UPDATE achievements SET metric = 'hires', goal = 1;
UPDATE daily_challenges SET metric = 'hires', goal = 1;
UPDATE bosses SET hp = 1;
UPDATE modes SET unlocked_by = NULL WHERE key = 'vampire';
SQL
$edit_rules .= join '', map { $_->can('rules') ? $_->rules : () } subjects();
$edit_rules .= q{SELECT game_rules.publish_rules('For the workload');};

# Initialize the game on a new node, and play a first round, for later ones to prune.
sub new
{
	my ($class, $node) = @_;
	my $self =
	  bless { node => $node, seed => $ENV{TEST_SEED} // 1, database => 'postgres', round => 0 },
	  $class;

	$self->query("SELECT game_rules.init('workload $self->{seed}'); $edit_rules");
	$self->query(join ';', map { "SELECT game_rules.create_character(\$\$$_\$\$)" } @CHARACTERS);
	$self->{parameters} = $json->decode($self->query(<<'SQL'));
SELECT json_object_agg(proname, proargnames[1:pronargs]) FROM pg_proc
WHERE pronamespace = 'game_rules'::regnamespace
SQL
	$self->{batchable} = $json->decode($self->query(<<'SQL'));
SELECT json_object_agg(proname, json_object(
	proargnames[1:pronargs], ARRAY(SELECT unnest(proargtypes)::regtype::text)))
FROM pg_proc JOIN game_rules_data.declared_actions() ON symbol = prosrc AND level = 'backend'
SQL
	$self->{content}{$_} = $json->decode($self->query(<<"SQL")) for @MODES;
SELECT json_object_agg(kind, options) FROM (
	SELECT kind, json_agg(o ORDER BY ordinality) AS options
	FROM game_rules.options('$CHARACTERS[0]', '$_') WITH ORDINALITY o GROUP BY kind) kinds
SQL
	$self->play(clients => 1, decks => 2);
	return $self;
}

# Run SQL at the start of the next round, by the game's clock.
sub query
{
	my ($self, $sql) = @_;
	my $time = round_start($self->{round});

	return $self->{node}->safe_psql($self->{database}, "SET game_rules.test_clock = '$time'; $sql");
}

# A workload that goes on from here in a copy of the game.
sub in_copy
{
	my ($self, $node, $database) = @_;
	my %place = (node => $node, database => $database // 'postgres');

	return bless { %$self, %place, medals => { %{ $self->{medals} } } }, ref $self;
}

# The turns of the next round, unless the options name another.  With the option "batches", every
# other call goes through run_batch() if it can, and a scene's duplicate takes the other doors.
sub turns
{
	my ($self, %options) = @_;
	my $turns = script(
		%$self{qw(seed round content parameters batchable)},
		decks => 12,
		publishes => 0,
		%options);

	for my $number ($options{batches} ? 0 .. $#$turns : ())
	{
		my $door = $number;

		$_->{calls} = [ map { $door++ % 2 ? in_batch($_) : $_ } @{ $_->{calls} } ]
		  for @{ $turns->[$number] };
	}
	return $turns;
}

sub next_round
{
	my ($self, %options) = @_;

	return $self->turns(%options, round => $self->{round}++);
}

# Start a process that takes each turn whose number it is sent, and answers with its report.
sub start_client
{
	my ($turns, %options) = @_;

	socketpair my $ours, my $theirs, AF_UNIX, SOCK_STREAM, PF_UNSPEC or die "socketpair: $!\n";
	$_->autoflush(1) for $ours, $theirs;
	my $pid = fork // die "fork: $!\n";

	return { pid => $pid, socket => $ours } if $pid != 0;
	close $ours;
	eval {
		my $client = GameRules::Client->new(%options);

		while (defined(my $number = readline $theirs))
		{
			store_fd($client->take_turn($turns->[$number]), $theirs);
		}
		1;
	} or diag($@);

	# The END blocks would stop the servers.
	return POSIX::_exit(0);
}

# Play a round.  Options: clients, decks, publishes, batches, isolation, connstr; and meanwhile,
# which is called after each turn with the share of the round that has been handed out.
sub play
{
	my ($self, %options) = @_;
	my $turns = $self->next_round(%options);
	my @clients =
	  map { start_client($turns, connstr => $self->{node}->connstr($self->{database}), %options) }
	  1 .. $options{clients} // 8;
	my $busy = IO::Select->new(map { $_->{socket} } @clients);
	my $next = 0;

	@$self{qw(outcomes retries)} = ([], []);
	print {$_} $next++, "\n" for $busy->handles;
	while ($busy->count > 0)
	{
		my ($socket) = $busy->can_read($PostgreSQL::Test::Utils::timeout_default)
		  or die "the workload is stuck\n";
		my $report = fd_retrieve($socket);

		push @{ $self->{$_} }, @{ $report->{$_} } for keys %$report;
		if ($next < @$turns)
		{
			print {$socket} $next++, "\n";
			$options{meanwhile}->($next / @$turns) if $options{meanwhile};
		}
		else
		{
			$busy->remove($socket);
			shutdown $socket, SHUT_WR;
		}
	}
	waitpid $_->{pid}, 0 for @clients;
	$self->count_medals;
	return;
}

# How often the last round met this cause of a retry: 40001, "busy" or "lost".
sub retries
{
	my ($self, $cause) = @_;

	return scalar grep { $_ eq $cause } @{ $self->{retries} };
}

# The calls of the last round that succeeded, and whose COMMIT was acknowledged.
sub acknowledged
{
	my ($self) = @_;

	return
	  grep { $_->{state} eq '00000' && defined $_->{value} && $_->{end} eq 'COMMIT' }
	  @{ $self->{outcomes} };
}

sub count_medals
{
	my ($self) = @_;
	my %calls = map { $_->{query} // '' => $_ } map { $_->{call} } $self->acknowledged;

	for my $medals (map { $_->{medals} // {} } values %calls)
	{
		$self->{medals}{$_} += $medals->{$_} for keys %$medals;
	}
	return;
}

# The functions of the catalogue that change a character, but never did in the last round.
sub actions_missed
{
	my ($self) = @_;
	my %succeeded = map { $_->{call}{action} => 1 } $self->acknowledged;

	return join ' ', grep { !$succeeded{$_} } split /\n/, $self->query(<<'SQL');
SELECT proname FROM pg_proc
WHERE pronamespace = 'game_rules'::regnamespace AND provolatile = 'v'
	AND proargnames[1:pronargs] && '{character_id, character_ids, from_character_id, request_id}'
ORDER BY 1
SQL
}

# Send the last round's acknowledged requests again.  Returns those that do not replay.
sub not_replayed
{
	my ($self) = @_;
	my $client = GameRules::Client->new(connstr => $self->{node}->connstr($self->{database}));
	my @outcomes = grep { $_->{call}{request_id} } $self->acknowledged or die "no requests\n";

	return map { $_->{call}{sql} } grep {
		my (undef, $answer) = $client->run($_->{call}{sql});

		$answer ne $_->{value} =~ s/"replayed": false/"replayed": true/gr
	} @outcomes;
}

# The entries that the answers promise, and the requests that had two different answers or
# were carried out twice.
sub promises
{
	my ($self) = @_;
	my (%entries, %answers, %applied, @broken);

	for my $outcome (grep { $_->{call}{request_id} } $self->acknowledged)
	{
		my $id = $outcome->{call}{request_id};
		my $rows = $json->decode($outcome->{value});
		my $is_new = grep { !$_ } map { delete $_->{replayed} } @$rows;
		my $answer = $json->encode($rows);

		push @broken, "$id: $answer"
		  if ($is_new && $applied{$id}++) || $answer ne ($answers{$id} //= $answer);
		$entries{$id} = join ',', sort { $a <=> $b } map { $_->{seq} } @$rows;
	}
	return (\%entries, \@broken);
}

sub pairs
{
	my ($self, $sql) = @_;

	return { split /[=\n]/, $self->query($sql) };
}

# One test: the database agrees with all that the clients were told in the last round.
sub books_are_right
{
	my ($self, $name) = @_;
	my ($entries, $broken) = $self->promises;
	my $round = $self->{round} - 1;
	my %medals =
	  map { $_ => $self->{medals}{$_} } grep { $self->{medals}{$_} } keys %{ $self->{medals} };
	my @faults = map { "$_->{call}{sql}: $_->{value}" }
	  grep { $_->{state} !~ /^(?:00000|RG(?!008)...)$/ } @{ $self->{outcomes} };

	return subtest "$name (seed $self->{seed}, round $round)" => sub {
		is(join("\n", @faults), '', 'no deadlock, and no error but a refusal');
		is("@$broken", '', 'a repeated request is carried out once, and has one answer');
		is_deeply(
			$self->pairs(<<"SQL"), $entries, 'the journal has what was acknowledged, and no more');
SELECT request_id || '=' || string_agg(seq::text, ',' ORDER BY seq) FROM game_rules.journal
WHERE request_id LIKE '$round.%' GROUP BY request_id
SQL
		is_deeply($self->pairs(<<'SQL'), \%medals, 'balances are what the clients have counted');
SELECT format('%s|%s=%s', character_id, mode, amount) FROM game_rules.balances
WHERE resource = 'medal'
UNION ALL
SELECT format('all_scrip|%s=%s', mode, amount) FROM game_rules.resource_supply WHERE resource = 'scrip'
SQL
		is($self->query('SELECT * FROM game_rules.balances WHERE amount < 0'),
			'', 'none is negative');
		is($self->query(<<'SQL'), '', 'the daily totals add up to what is held');
SELECT mode, key, sum(plus - minus) FROM (
	SELECT mode, key, plus, minus
	FROM unnest('{resource, moved}'::text[]) m, game_rules_data.totals_between('-infinity', 'infinity', m)
	WHERE experiment IS NULL
	UNION ALL SELECT mode, resource, 0, amount FROM game_rules_data.stock) t
GROUP BY 1, 2 HAVING sum(plus - minus) <> 0
SQL
		is($self->query('SELECT * FROM game_rules.audit()'), '', 'the audit is clean');
	};
}

1;
