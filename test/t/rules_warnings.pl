# What a designer is told when a cancellation or a revert does less, or more, than it seems to.
use strict;
use warnings;

use GameRules::Test qw(start_node);
use Test::More;

my $node = start_node('warnings');

# The messages of these statements, which are then rolled back.
sub messages_of
{
	my ($sql) = @_;
	my (undef, undef, $messages) = $node->psql(
		'postgres',
		"BEGIN; SET search_path = game_rules, game_rules_draft; $sql; ROLLBACK",
		on_error_die => 1);

	return $messages;
}

$node->safe_psql('postgres', 'SELECT game_rules.init()');

my $fix = 'UPDATE settings SET undo_seconds = 9';
my $scheduled =
  "UPDATE enhancement_levels SET chance = 1; SELECT publish_rules('Event', '2100-01-01')";
like(
	messages_of("$scheduled; $fix; SELECT cancel_rules(2)"),
	qr/NOTICE:  the draft has followed the cancellation, and keeps its unpublished edits/,
	'a cancellation says that edits were kept');
like(
	messages_of(
		"$scheduled; SELECT cancel_rules(2); $fix; SELECT publish_rules(''), revert_rules(2)"),
	qr/WARNING:  cancelled version 2 is older than version 3, whose changes this undoes/,
	'a revert to a cancelled event warns that it undoes the fix');
is(messages_of("$scheduled; SELECT cancel_rules(2), revert_rules(2)"),
	q{}, 'but not when nothing was published since');

like(
	messages_of(
		q{INSERT INTO custom_actions (key, requires) VALUES ('feat', '{"level": 1000}');
		SELECT publish_rules('A feat')}),
	qr/WARNING:  custom_actions, row feat, column requires: can never be taken/,
	'a publish raises the warnings of its rules');

done_testing();
