# Lint keeps the layout of src/, and says what it skips.
# needs: clang-format from clang-format
# needs: clang-tidy from clang-tidy
use strict;
use warnings;

use Cwd;
use GameRules::Miniature qw(ends_with enter_miniature programs_except write_file);
use Test::More;

enter_miniature('test/lint');
write_file('test/install-packages', "#!/bin/sh\n");
programs_except(qw(micromamba actionlint));
{
	local @ENV{qw(PATH TEST_CACHE)} = (getcwd() . '/programs', getcwd());

	write_file('.github/workflows/ci.yml', "on: push\n");
	ends_with(
		[qw(make lint FILES=.github)],
		success => qr/Skipped actionlint/,
		'lint names a skip');
	ends_with(
		[qw(test/lint --no-skip .github)],
		failure => qr/failed: actionlint/,
		'or refuses to');
}

my $version = "#if PG_VERSION_NUM > 0\n#endif";

for my $case (
	[ 'pg/compat.h', $version, success => qr/== compat/ ],
	[ 'pg/other.h', $version, failure => qr/other\.h:1:.*failed: compat/s ],
	[ 'rules/a.h', '#define A (b ? p->x + 1 : 1)', failure => qr/GCC 14 may/ ],
	[ 'rules/a.h', '#define A (b ? y : y | p[0])', failure => qr/GCC 14 may/ ],
	[ 'rules/a.h', '#define A ((b ? p->x : 0) + 1)', failure => qr/GCC 14 may/ ],
	[ 'rules/a.h', '#define A (b ? p->x : 0)', success => qr/== GCC 14/ ],
	[ 'engine/a.h', '#include "store/items.h"', success => qr/== includes/ ],
	[ 'engine/a.h', '#include "actions/shop.h"', failure => qr{a\.h:1: actions/shop\.h is above} ],
	[ 'rules/a.h', '#include "../pg/json.h"', failure => qr{pg/json\.h is above src/rules} ],
	[ 'store/a.h', '#include "store/query.h"', success => qr/== includes/ ],
	[ 'operate/a.h', '#include "store/query.h"', failure => qr{only for src/store} ],
	[ 'attic/a.h', '#include "rules/base.h"', failure => qr{no place .* src/attic} ])
{
	my ($file, $text, $ending, $words) = @$case;

	write_file("src/$file", "$text\n");
	ends_with([ 'test/lint', "src/$file" ],
		$ending, $words, "$ending in $file: $text" =~ s/#|\n.*//gr);
}

my %queries = (
	failure => [
		q{SELECT is(a, 1, 'x') FROM t WHERE b},
		q{SELECT ok(a) FROM (VALUES (true)) v (a) WHERE b},
		q{SELECT is(count(*), 1) FROM t GROUP BY a},
		q{SELECT is(a, (SELECT count(*) FROM u)) FROM t},
		q{CREATE FUNCTION f() RETURNS text AS $$ SELECT row_has(t, '{}') FROM t $$},
		q{CREATE FUNCTION works(a bool) RETURNS text RETURN ok(a); SELECT works(a) FROM t}
	],
	success => [
		q{SELECT each_row(is(a, 1, 'x')) FROM t WHERE b},
		q{SELECT is((SELECT a FROM t), 1, 'ok(a) FROM t')},
		q{SELECT ok(a) FROM (VALUES (true)) v (a)},
		q{SELECT now_is() FROM t},
		q{CREATE FUNCTION is_odd(n int) RETURNS boolean RETURN n = 1; SELECT is_odd(n) FROM t},
		q{SELECT is(count(*), 1) FROM t WHERE b}
	]);

for my $ending (sort keys %queries)
{
	for my $query (@{ $queries{$ending} })
	{
		write_file('test/pgtap/a.sql', "$query;\n");
		ends_with([qw(test/lint test/pgtap/a.sql)], $ending, qr/== pgTAP/, "$ending: $query");
	}
}

for my $name (qw(hen egg))
{
	my $other = $name eq 'hen' ? 'egg' : 'hen';

	write_file("src/rules/$name.c",
		"extern int $other;\nint *${name}_from = &$other;\nint $name;\n");
}
ends_with([qw(test/lint src/rules/hen.c)], success => qr/== circles/, 'a file may use another');
ends_with(
	[qw(test/lint src/rules/hen.c src/rules/egg.c)],
	failure => qr/loop.*hen.*failed: circles/s,
	'but not in a circle');

done_testing();
