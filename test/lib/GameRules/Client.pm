# One connection of the workload, which retries as docs/backend.md tells a backend to.
package GameRules::Client;

use strict;
use warnings;

use DBI;
use Exporter 'import';
use JSON::PP;
use PostgreSQL::Test::Utils;
use Time::HiRes qw(sleep);

our @EXPORT_OK = qw(%SLACK);

# The kilobytes by which memory() may grow and still be flat.  Plans and caches change by some
# 150 kB when autovacuum analyzes a table.
our %SLACK = (contexts => 512, process => 4096);

# Options: connstr, and the isolation level.
sub new
{
	my ($class, %options) = @_;

	return bless { isolation => 'READ COMMITTED', %options }, $class;
}

# The database handle, after waiting for the server if need be.
sub handle
{
	my ($self) = @_;
	my $deadline = time + $PostgreSQL::Test::Utils::timeout_default;

	until (
		$self->{handle} //= DBI->connect(
			"dbi:Pg:$self->{connstr}", '', '',
			{ PrintError => 0, PrintWarn => 0, AutoInactiveDestroy => 1, pg_server_prepare => 0 }))
	{
		die "cannot connect: $DBI::errstr\n" if time > $deadline;
		sleep 0.05;
	}
	return $self->{handle};
}

# Run SQL.  Returns its SQLSTATE, or "lost", and its first value or its error.
sub run
{
	my ($self, $sql) = @_;
	my $handle = $self->handle;
	my $statement = $handle->prepare($sql, { pg_direct => 1 });

	return ('00000', $statement->{NUM_OF_FIELDS} ? $statement->fetchrow_arrayref->[0] : undef)
	  if $statement->execute;

	my @error = ($statement->state, $statement->errstr);

	return @error if $handle->pg_ping > 0;
	delete $self->{handle};
	return ('lost', $error[1]);
}

# The backend's kilobytes in memory contexts, and in the process, which includes what malloc() has
# given out.
sub memory
{
	my ($self) = @_;
	my (undef, $contexts) =
	  $self->run('SELECT sum(used_bytes)::bigint / 1024 FROM pg_backend_memory_contexts');
	my ($process) = slurp_file("/proc/$self->{handle}{pg_pid}/status") =~ /^RssAnon:\s+(\d+)/m;

	return { contexts => 0 + $contexts, process => $process };
}

# Returns the outcomes of the calls, or else why the transaction must start again.
sub try_transaction
{
	my ($self, $transaction) = @_;
	my $opening = "BEGIN ISOLATION LEVEL $self->{isolation};";
	my $is_single = @{ $transaction->{calls} } == 1;
	my @outcomes;

	for my $call (@{ $transaction->{calls} })
	{
		my ($state, $value) =
		  $self->run($opening . ($is_single ? '' : 'SAVEPOINT call;') . $call->{sql});

		if ($call->{in_batch} && $state eq '00000' && ($value // '') =~ /^[{]/)
		{
			my $error = decode_json($value);

			return 'busy' if $error->{reason} eq 'busy';
			($state, $value) = @$error{qw(sqlstate message)};
		}
		return $state if $state eq 'lost' || $state eq '40001';
		push @outcomes,
		  { call => $call, state => $state, value => $value, end => $transaction->{end} };

		# A batch's refusal is committed with the rest, since it is to have left nothing.
		$opening = $is_single || $call->{in_batch} || $state eq '00000' ? '' : 'ROLLBACK TO call;';
	}

	my ($state, $error) = $self->run($opening . $transaction->{end});

	return $state if $state eq 'lost' || $state eq '40001';
	die "$transaction->{end} failed: $error\n" if $state ne '00000';
	return \@outcomes;
}

# Play a turn to its end.  Returns each call's outcome, and the cause of each retry.
sub take_turn
{
	my ($self, $turn) = @_;
	my %report = (outcomes => [], retries => []);

	for my $transaction (@$turn)
	{
		my $result;

		until (ref($result = $self->try_transaction($transaction)))
		{
			push @{ $report{retries} }, $result;
			$self->run('ROLLBACK') if $result ne 'lost';
		}
		push @{ $report{outcomes} }, @$result;
	}
	return \%report;
}

1;
