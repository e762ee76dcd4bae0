# prove's usual report, followed by "N passed, N failed".
package GameRules::Formatter;

use strict;
use warnings;

use parent 'TAP::Formatter::File';

sub summary
{
	my ($self, $aggregate, @rest) = @_;
	my ($passed, $failed) = (0, 0);

	$self->SUPER::summary($aggregate, @rest);
	for my $file ($aggregate->parsers)
	{
		# A file that crashed, broke its plan or tested nothing is one failure.
		my $broken = $file->has_problems || !$file->tests_run;

		$passed += $file->passed - $file->skipped;
		$failed += $file->failed || ($broken ? 1 : 0);
	}
	print "$passed passed, $failed failed\n";
	return;
}

1;
