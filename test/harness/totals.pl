# "make test" counts what really ran, and no kind of failure passes for success.
use strict;
use warnings;

use GameRules::Miniature qw(enter_miniature write_file run);
use Test::More;

enter_miniature();

sub total_is
{
	my ($command, $total, $name) = @_;
	my ($status, $output) = run(@$command);
	my ($last_line) = $output =~ /(.*)\n\z/;

	is("$last_line: " . ($status ? 'failure' : 'success'),
		"$total: " . ($total =~ /, 0 failed/ ? 'success' : 'failure'), $name)
	  or diag $output;
	return $output;
}

sub unit_test
{
	my ($name, $body) = @_;

	write_file("test/unit/$name.c",
		qq{#include "tap.h"\nint main(void) { $body; return done_testing(); }\n});
	return;
}

write_file("sql/$_.sql", "\\echo one\n") for qw(good bad);
write_file('expected/good.out', "\\echo one\none\n");
write_file('expected/bad.out', "\\echo one\ntwo\n");

write_file("test/specs/$_.spec", "session s\nstep a { SET work_mem = 64; }\n") for qw(good bad);
write_file('test/expected/good.out',
	"Parsed test spec with 1 sessions\n\nstarting permutation: a\nstep a: SET work_mem = 64;\n");
write_file('test/expected/bad.out', "something else\n");

my $pgtap = "\\ir helpers.psql\nSELECT plan(1);\nSELECT is(game_rules.init(), %s, 'init');\n";
write_file('test/pgtap/good.sql', sprintf $pgtap, '1');
write_file('test/pgtap/bad.sql', sprintf $pgtap, '77');
write_file('test/pgtap/error.sql', sprintf $pgtap, '1 / 0');
write_file('test/pgtap/skip.sql', "SELECT plan(2);\nSELECT pass();\nSELECT skip('no run', 1);\n");

my $server = <<'PERL';
use GameRules::Test qw(start_node sqlstate);
use Test::More tests => 1;
is(sqlstate(start_node('%s'), 'SELECT game_rules.init() / 0'), '%s');
PERL
write_file('test/t/good.pl', sprintf $server, 'good', '22012');
write_file('test/t/bad.pl', sprintf $server, 'bad', '00000');
write_file('test/t/skip.pl', "use Test::More skip_all => 'no run';\n");
write_file('test/t/bail.pl', "use Test::More;\nBAIL_OUT('no way on');\n");
write_file('test/t/crash.pl', "use Test::More tests => 1;\npass;\nexit 3;\n");

unit_test(good => 'is_int(random_between(3, 3), 3, "one"); is_text("a", "a", "two")');
unit_test(bad => 'is_int(41, 42, "the answer # TODO")');
unit_test(empty => '');
unit_test(overflow => 'volatile int n = PG_INT32_MAX; n = n + 1; ok(true, "survived")');
unit_test(overrun => 'char *volatile p = palloc(4); p[4] = 1; ok(true, "survived")');
unit_test(assertion => 'Assert(random_between(3, 3) == 4); ok(true, "survived")');

my $output = total_is(['test/run'], '7 passed, 12 failed', 'every suite runs, despite failures');
like($output, qr/^-two\n\+one$/m, 'pg_regress shows its diff');
like($output, qr/^-something else$/m, 'an isolation spec shows its diff');
like($output, qr/want: 77/, 'pgTAP shows what it wanted');
like($output, qr/got: '22012'/, 'a whole-server test shows what it got');
like($output, qr/got: 41/, 'a unit test shows what it got');
like($output, qr/signed integer overflow/, 'UBSan watches the unit tests');
like($output, qr/heap-buffer-overflow/, 'ASan watches the unit tests');
like($output, qr/Assertion .*== 4/, 'assertions are on in the unit tests');
total_is([qw(test/run slow)], '1 passed, 1 failed', 'the slow files are the rest');

total_is([qw(make test TESTS=test/unit/good.c)], '2 passed, 0 failed', 'one file runs alone');
unit_test(good => 'no longer C');
total_is([qw(test/run test/unit/good.c)], '0 passed, 1 failed', 'a test that does not build fails');

my ($status, $refusal) = run(qw(test/run sql/misspelt.sql));
ok($status && $refusal =~ /misspelt/, 'an unknown test is refused by name');

write_file('src/module.c', "no longer C\n");
total_is([qw(test/run sql/good.sql)], '0 passed, 1 failed', 'so does one without its server');

# CI counts what a stand-in for test/run reports of the slow tests.
for my $case (
	[ 'true', 'echo 4 passed, 0 failed', '7 passed, 0 failed', 'CI adds up both runs' ],
	[ 'true', 'echo 4 passed, 2 failed; false', '7 passed, 2 failed', 'and their failures' ],
	[ 'true', 'echo 4 passed, 0 failed; false', '7 passed, 1 failed', 'a run that dies fails' ],
	[ 'true', 'true', '3 passed, 1 failed', 'so does a silent one' ],
	[ 'false', 'echo 4 passed, 0 failed', '7 passed, 1 failed', 'and so does the lint' ])
{
	my ($lint, $slow, $total, $name) = @$case;

	write_file('test/lint', "#!/bin/sh\n$lint\n");
	write_file('test/run',
		qq{#!/bin/sh\n[ "\$1" = slow ] || exec echo 3 passed, 0 failed\n$slow\n});
	total_is(['.ci/run'], $total, $name);
}

done_testing();
