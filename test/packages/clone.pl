# A clone from a git URL installs and uninstalls, and building leaves nothing for git to report.
# needs: git from git
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Packages qw(output_of clone_source make_install installs $TREE);
use Test::More;

my $clone = clone_source();

installs('a clone', sub { make_install($clone, @_) });
is(output_of(qw(git -C), $clone, qw(status --porcelain)), '', 'git ignores all that was built');

output_of(qw(make uninstall -C), $clone, "DESTDIR=$TREE");
is(output_of('find', $TREE, qw(-name game_rules*)), '', 'make uninstall removes every file');

done_testing();
