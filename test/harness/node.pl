# The example gets a Node.js that is new enough, and without one only its own suite is skipped.
use strict;
use warnings;

use Cwd;
use GameRules::Miniature qw(ends_with enter_miniature programs_except write_file);
use Test::More;

sub script
{
	my ($path, $body) = @_;

	return write_file($path, "#!/bin/sh\n$body\n");
}

enter_miniature();
my $top = getcwd();

# Every program on PATH, except those that lead to a Node.js.
programs_except(qw(node npm micromamba apt-cache));
local @ENV{qw(PATH TEST_CACHE)} = ("$top/programs", $top);

script('test/install-packages', 'echo "Installing for: $*."');
script('test/suites/other', "# files: Makefile\necho 3 passed, 0 failed");
write_file('examples/web/test/one.test.ts', '');

my @find = qw(test/lib/find-node);
my @use = ('bash', '-c', '. test/lib/common.sh; . test/lib/web.sh; use_node; command -v node');

ends_with(\@use, failure => qr/needs Node\.js 20\.19.*micromamba/, 'Node.js is asked for');

script('programs/apt-cache', 'echo "  Candidate: 18.20.4+dfsg-1"');
ends_with(\@find, failure => qr/\Aneeds Node/, q{Debian's is not installed if it is too old});
ends_with(
	[qw(test/run other web)],
	success => qr{for: test/suites/other Makefile\..*^web +skipped: needs Node.*^3 passed}ms,
	'the web suite is skipped, with its packages, and the rest run');
ends_with([qw(test/run web)], failure => qr/^0 passed/m, 'a skip alone is no success');

script('programs/apt-cache', 'echo "  Candidate: 20.19.2+dfsg-1"');
ends_with(\@find, failure => qr{for: test/lib/find-node}, q{Debian's is installed if it will do});
unlink 'programs/apt-cache';

script('programs/npm', '');
script('programs/node', 'echo v20.19.0');
ends_with(\@use, success => qr{\A\Q$top\E/programs/node$}, 'the one on PATH comes first');

script('programs/node', 'echo v20.9.0');
script('programs/micromamba', 'exit 1');
ends_with([qw(test/run other web)], failure => qr/find-node failed/, 'a failed fetch is no skip');

script('node', 'echo v22.12.0');
script('programs/micromamba', 'mkdir -p "$5/bin" && cp node "$5/bin"');
ends_with(\@use, success => qr{/nodejs-22/bin/node$}, q{conda-forge's replaces an old one});

done_testing();
