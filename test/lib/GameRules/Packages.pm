# What the tests in test/packages share.  Each runs under test/with-server.
package GameRules::Packages;

use strict;
use warnings;

use Carp;
use Exporter 'import';
use GameRules::Miniature qw(output_of run);
use Test::More;

our @EXPORT_OK = qw(output_of contents_of clone_source unpack_archive make_install installs
  $VERSION_NUMBER $ARCHIVE $SCRATCH $TREE);

sub contents_of
{
	my ($path) = @_;

	return output_of('cat', $path);
}

our ($VERSION_NUMBER) = contents_of('game_rules.control') =~ /^default_version = '(.*)'/m;
our $ARCHIVE = "build/game_rules-$VERSION_NUMBER.tar.gz";
our $SCRATCH = $ENV{GR_TMP} // croak 'run this with make test';
our $TREE = "$SCRATCH/tree";

# The user's own identity and git settings stay out of it.
delete @ENV{ qw(DEBEMAIL DEBFULLNAME SOURCE_DATE_EPOCH), grep { /^GIT_/ } keys %ENV };
## no critic (RequireLocalizedPunctuationVars)
@ENV{qw(GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM)} = ('/dev/null') x 2;
## use critic

# Commit the source as it is now to a repository of its own, and return a clone of
# that.  So it does not matter what is committed here, or whether this is a checkout.
sub clone_source
{
	my $repository = "$SCRATCH/game_rules.git";
	my @git = ('git', "--git-dir=$repository", '--work-tree=.');

	output_of(qw(git init --bare), $repository);
	output_of(@git, qw(add --all));
	output_of(@git, qw(-c user.name=test -c user.email=test@game-rules.invalid commit -m Source));
	output_of(qw(git clone), "file://$repository", "$SCRATCH/clone");
	return "$SCRATCH/clone";
}

# Make the archive of a checkout, and return the directory that it unpacks to.
sub unpack_archive
{
	my ($checkout) = @_;

	output_of(qw(make dist -C), $checkout);
	output_of(qw(tar -x -f), "$checkout/$ARCHIVE", '-C', $SCRATCH);
	return "$SCRATCH/game_rules-$VERSION_NUMBER";
}

sub make_install
{
	my ($source, $destination) = @_;
	my @make = ('make', '-C', $source, "-j$ENV{JOBS}", "PG_CONFIG=$ENV{PG_CONFIG}", 'COPT=-O0');

	push @make, "CC=$ENV{GR_CC}", "CFLAGS=$ENV{GR_CFLAGS} -O0" if $ENV{GR_CC};
	output_of(@make);
	output_of(@make, 'install', "DESTDIR=$destination");
	return;
}

# Take this directory's build out of the server, and have the given function install
# another under the directory that it is passed.  Then try that as the README says.
sub installs
{
	my ($name, $install) = @_;
	my ($example, $result) =
	  contents_of('README.md') =~ /^```sql\n(.*?)^```.*?^```text\n(.+?)^```/ms
	  or croak 'the README has no example with a result';
	my @psql = qw(psql -X -v ON_ERROR_STOP=1);

	output_of('find', $TREE, qw(-name game_rules* -prune -exec rm -r {} +));
	like(
		(run(@psql, '-c', 'CREATE EXTENSION game_rules'))[1],
		qr/extension "game_rules" is not available/,
		"before $name is installed, the server lacks the extension");

	my $mask = umask 022;
	$install->($TREE);
	umask $mask;

	IPC::Run::run(\@psql, '<', \$example, '>&', \my $printed);
	is($?, 0, "$name runs the README's example");
	like($printed =~ s/ +$//mgr, qr/^\Q$result\E/m, 'with the result that the README shows');

	like(
		output_of(qw(game_rules_sheets export), "$SCRATCH/sheets"),
		qr/^Exported \d+ sheets/,
		'game_rules_sheets works');
	like(output_of($_, '--help'), qr/^Usage/m, "$_ starts")
	  for qw(game_rules_cluster game_rules_report game_rules_upkeep);
	ok(-s output_of(qw(pg_config --sharedir)) . '/extension/game_rules_router.sql',
		'and has its SQL');
	is( output_of(@psql, '-Atc',
			<<~'SQL'), join(' ', map { s{.*/}{}r } glob 'test/releases/[0-9]*'), 'every release can be updated');
		SELECT string_agg(source, ' ' ORDER BY source) FROM pg_extension_update_paths('game_rules'), pg_extension
		WHERE extname = 'game_rules' AND target = extversion AND path IS NOT NULL
		SQL
	return;
}

1;
