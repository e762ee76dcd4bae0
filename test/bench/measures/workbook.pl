# Checking a workbook with game_rules_sheets, against its number of rows.
use strict;
use warnings;

use Bench::Report qw(ratio);
use Bench::Server qw(query);
use File::Temp qw(tempdir);
use IPC::Run qw(run);
use Time::HiRes qw(time);

my $directory = tempdir(CLEANUP => 1);

sub sheets
{
	my ($database, @arguments) = @_;

	local $ENV{PGDATABASE} = $database;
	run([ 'game_rules_sheets', @arguments ], \undef, '>&', \my $printed);
	die "$printed\n" if $?;
	return $printed;
}

# The workbook has that many templates for each character, the shipped game's among them.
sub check_workbook
{
	my ($format, $share, $database) = @_;
	my $path = "$directory/$share.$format";
	my $added = $share * ($ENV{CHARACTERS} // 20_000) - 200;

	query(
		$database, qq{INSERT INTO game_rules_draft.item_templates (key, name, slot, damage)
		SELECT 'sword_' || n, 'Sword ' || n, 'main_hand', n % 97 FROM generate_series(0, greatest($added, 0)) n}
	);
	sheets($database, 'export', $path) if !-e $path;
	query($database, 'SELECT game_rules.reset_draft()');

	my $start = time;
	sheets($database, 'check', $path) =~ /would be version/ or die "the workbook changes nothing\n";
	return (seconds => time - $start, p99 => 1000 * (time - $start));
}

sub checker
{
	my ($format, $share) = @_;

	return {
		name => ".$format of " . 20 * $share . ',000 rows',
		world => ['characters'],
		size => 0,
		clients => 1,
		calls => 1,
		driver => sub { check_workbook($format, $share, $_[0]) }
	};
}

return {
	most_rounds => 3,
	contenders => [ map { (checker($_, 1), checker($_, 10)) } qw(xlsx ods) ],
	figures => [
		map {
			ratio(
				"Time to check an .$_ workbook of ten times the rows",
				".$_ of 20,000 rows",
				".$_ of 200,000 rows",
				at_most => 12)
		} qw(xlsx ods)
	]
};
