# "make deb" works in an unpacked archive, and its package has what a server needs.
#
# needs: dpkg-buildpackage from dpkg-dev
# needs: git from git
# needs: dh from debhelper
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Miniature qw(run);
use GameRules::Packages qw(output_of contents_of clone_source unpack_archive installs
  $VERSION_NUMBER $TREE);
use Test::More;

my $source = unpack_archive(clone_source());
my @make = (qw(make deb -C), $source, 'DEB_BUILD_OPTIONS=noopt');
my ($major) = output_of($ENV{PG_CONFIG}, '--bindir') =~ m{^/usr/lib/postgresql/(\d+)/bin$};

if (!$major)
{
	like((run(@make))[1], qr/is for Debian's PostgreSQL/, 'make deb refuses another PostgreSQL');
	done_testing();
	exit;
}

output_of(@make);

my $name = "postgresql-$major-game-rules";
my $package =
  "$source/build/${name}_$VERSION_NUMBER-1_" . output_of(qw(dpkg --print-architecture)) . '.deb';

my ($minor) = output_of($ENV{PG_CONFIG}, '--version') =~ /[(]\w+ ([^-]+)-/;
like(
	output_of(qw(dpkg-deb --field), $package, 'Depends'),
	qr/^postgresql-$major [(]>= \Q$minor\E[)], libc6/,
	'the package depends on the minor release that it was built on');

my @entries = split /\n/, output_of(qw(dpkg-deb --contents), $package);
my $places = qr{(?:lib|share)/postgresql/$major|share/doc/$name};
is_deeply([ grep { !m{^d|^\S+ root/root .* [.]/usr/(?:$places)/} } @entries ],
	[], q{its files are root's, and apart from those for other servers});

installs('the .deb', sub { output_of(qw(dpkg-deb --extract), $package, @_) });

my $docs = "$TREE/usr/share/doc/$name";
is(contents_of("$docs/copyright"), contents_of('LICENSE'), 'it has the licence');
is_deeply([ grep { !-f "$docs/$_" } glob '*.md docs/*.md examples/c/*.c examples/python/*.py' ],
	[], 'and the manual and its examples, under the names that links use');

my $after_install = output_of(qw(dpkg-deb --info), $package, 'postinst');
for my $command (qw(game_rules_report game_rules_sheets), map { s{.*/}{}r } glob 'bin/*')
{
	like(
		$after_install,
		qr{--install /usr/bin/$command $command /usr/lib/postgresql/$major/bin/$command },
		"dpkg will put $command on PATH");
}

done_testing();
