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
my %events = (
	'a changed cell' => 'UPDATE enhancement_levels SET chance = 1',
	'an added row' => q{INSERT INTO resources (key, name) VALUES ('egg', 'Egg')},
	'a removed row' => 'DELETE FROM enhancement_levels WHERE level = 5');

for my $change (sort keys %events)
{
	my $event = "$events{$change}; SELECT publish_rules('Event', '2100-01-01')";

	like(
		messages_of("$event; $fix; SELECT publish_rules('Later', '2100-02-01'), cancel_rules(2)"),
		qr/WARNING:  version 3, due at 2100-02-01.*still has changes of cancelled version 2/,
		"a later version that keeps $change is named");
	is(messages_of("$event; SELECT revert_rules(1, 'End', '2100-02-01'), cancel_rules(2)"),
		q{}, "the end of an event with $change is not");
}

my $scheduled = "$events{'a changed cell'}; SELECT publish_rules('Event', '2100-01-01')";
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
