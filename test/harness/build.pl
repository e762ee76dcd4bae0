# The Makefile behaves as an extension's should, and never keeps a stale product.
use strict;
use warnings;

use GameRules::Miniature qw(enter_miniature write_file run);
use Test::More;

sub output_of
{
	my @command = @_;
	my ($status, $output) = run(@command);

	BAIL_OUT("@command failed: $output") if $status;
	chomp $output;
	return $output;
}

# Run the scripts' own build, which finds a compiler for any server.
sub build
{
	my @arguments = @_;

	return output_of('bash', '-c', 'source test/lib/common.sh; build --no-silent "$@"',
		'bash', @arguments);
}

enter_miniature();
write_file('bin/tool', "#!/bin/sh\n");
write_file('sql/extension/functions/extra.sql', "-- the extra fragment\n");

my ($bindir, $libdir, $sharedir) =
  split /\n/, output_of($ENV{PG_CONFIG}, qw(--bindir --pkglibdir --sharedir));
my ($version) = output_of(qw(cat game_rules.control)) =~ /default_version = '(.*)'/;
my $script = "$sharedir/extension/game_rules--$version.sql";
my $staging = output_of('pwd') . '/staging';

build('install', "DESTDIR=$staging");
is_deeply(
	[ sort split /\n/, output_of('find', $staging, qw(-type f -printf /%P\n)) ],
	[
		sort "$bindir/tool", "$libdir/game_rules.so",
		"$sharedir/extension/game_rules.control", $script
	],
	'DESTDIR receives the library, the control file, the script and the commands');
like(output_of('cat', "$staging$script"), qr/extra fragment/, 'a new fragment joins the script');

unlink 'sql/extension/functions/extra.sql';
unlike(build('install', "DESTDIR=$staging"), qr/module\.c/, 'unchanged C is not compiled again');
unlike(output_of('cat', "$staging$script"), qr/extra fragment/, 'a removed fragment leaves it');

write_file('src/rules/user.c', qq{#include "rules/base.h"\n#include "rules/used.h"\n});
write_file('src/rules/used.h', "#define ONE 1\n");
build(qw(all build/unit/src/rules/user.o));
is_deeply(
	[ build(qw(-W ../../src/rules/used.h all build/unit/src/rules/user.o)) =~ /(\w+\.c)\b/g ],
	[qw(user.c user.c)],
	'a changed header compiles only its users again, for the library and the unit tests');

like(build('all', 'PG_CFLAGS=-DOTHER'), qr/-DOTHER.*module\.c/, 'other flags compile it again');

write_file('src/module.o', 'left by a build in the source directory');
{
	local $ENV{COPT} = '-DANOTHER';
	like(build('all'), qr/-DANOTHER.*module\.c/, 'objects in the source directory are not used');
}

unlink 'src/module.o';
unlike(output_of(qw(make CC=gcc), "PG_CONFIG=$ENV{PG_CONFIG}"),
	qr/-Wmissing/, q{another compiler builds it, without the server's warnings});

my ($status, $output) = run(qw(make PG_CONFIG=/nonexistent));
ok($status && $output =~ /set PG_CONFIG/, 'make says what to do without PGXS');

($status, $output) = run(qw(make demo PG_CONFIG=/nonexistent));
ok($status && $output =~ /postgres\.h/, 'make demo starts without PGXS, and names what is missing');

done_testing();
