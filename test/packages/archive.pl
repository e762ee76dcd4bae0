# "make dist" gives a reproducible archive, which installs with few tools.
# needs: git from git
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use File::Temp qw(tempdir);
use GameRules::Miniature qw(run write_file);
use GameRules::Packages qw(output_of contents_of clone_source unpack_archive make_install installs
  $VERSION_NUMBER $ARCHIVE $SCRATCH);
use JSON::PP;
use Test::More;

# Make the archive again, with the given variables, and return its checksum.
sub remake
{
	my ($source, @variables) = @_;

	unlink "$source/$ARCHIVE";
	output_of(qw(make dist -C), $source, @variables);
	return output_of(qw(env -C), $source, 'sha256sum', $ARCHIVE);
}

sub archived
{
	my ($source, $file) = @_;

	return output_of(qw(tar -x -O -f), "$source/$ARCHIVE", "game_rules-$VERSION_NUMBER/$file");
}

# A directory for PATH that has make, a compiler, a few of POSIX's utilities, and those given.
sub few_tools
{
	my @extra = @_;
	my $directory = tempdir(DIR => $SCRATCH);
	my ($compiler) = split ' ', $ENV{GR_CC} // output_of($ENV{PG_CONFIG}, '--cc');

	for my $tool ('make', $compiler, qw(as ld awk basename cat cmp grep ls mkdir sed sort tail),
		@extra)
	{
		output_of(qw(ln -s), output_of(qw(sh -c), 'command -v "$0"', $tool), $directory);
	}
	return $directory;
}

my $clone = clone_source();
my $source = unpack_archive($clone);
my $checksum = remake($clone);

is_deeply(
	[ sort split /\0/, output_of('find', $source, qw(-type f -printf %P\0)) ],
	[
		sort 'META.json',
		grep { $_ ne 'META.json' } split /\0/,
		output_of(qw(git -C), $clone, qw(ls-files -z))
	],
	'the archive has the tracked files, and META.json');

my $meta = decode_json(contents_of("$source/META.json"));
my $provided = $meta->{provides}{game_rules};
is_deeply([ grep { !$meta->{$_} } qw(name version abstract maintainer license provides meta-spec) ],
	[], 'META.json has the keys that PGXN requires');
is_deeply(
	[ $meta->{version}, $provided->{version} ],
	[ ($VERSION_NUMBER) x 2 ],
	'its versions are that of the control file');

my ($major, $minor) = contents_of('src/pg/compat.h') =~ /needs PostgreSQL (\d+)[.](\d+) or later/;
is($meta->{prereqs}{runtime}{requires}{PostgreSQL},
	"$major.$minor.0", 'its least PostgreSQL is the one that the source insists on');
ok(-f "$source/$provided->{$_}", "its $_ exists") for qw(file docfile);

installs(
	'the archive, built without perl, python, git or node,',
	sub {
		local $ENV{PATH} = few_tools();
		make_install($source, @_);
	});

is(remake($source), $checksum, 'an archive that was unpacked and built makes itself again');

{
	local $ENV{PATH} = few_tools(qw(bash dirname getconf));
	like((run(qw(make dist -C), $clone))[1], qr/^dist: .*needs git/m, 'a checkout asks for git');
}

output_of('find', $clone, qw(-name .git -prune -o -exec touch -d 2001-01-01 {} +));
output_of(qw(chmod -R go=), $clone);
write_file("$clone/notes.txt", "Not for release.\n");
is(remake($clone), $checksum, 'times, permissions and untracked files do not change the archive');

write_file("$clone/README.md", "Changed.\n");
unlink "$clone/examples/demo.sql";
like(output_of(qw(make dist -C), $clone), qr/Uncommitted changes/, 'a change is pointed out');
is(archived($clone, 'README.md'), 'Changed.', 'and archived');

for my $identity ([ q{DEBFULLNAME=O'Neil & @version@}, 'DEBEMAIL=o@packager.invalid' ],
	[q{DEBEMAIL=O'Neil & @version@ <o@packager.invalid>}])
{
	remake($clone, @$identity);
	is( decode_json(archived($clone, 'META.json'))->{maintainer},
		q{O'Neil & @version@ <o@packager.invalid>},
		"@$identity is the maintainer, as text");
}
for my $variable (
	'DEBFULLNAME=a "b"', 'DEBFULLNAME=a\\', "DEBFULLNAME=a\nb", 'DEBEMAIL=nowhere',
	'SOURCE_DATE_EPOCH=today')
{
	my ($name) = split /=/, $variable;
	my ($status, $output) = run(qw(make dist -C), $clone, $variable);

	ok($status && $output =~ /^dist: .*$name.* must/m, "a bad $name is refused") or diag($output);
}

done_testing();
