# The Python package builds, and its command works where it alone is installed.
#
# needs: psycopg.py from python3-psycopg
# needs: psycopg_pool.py from python3-psycopg-pool
# needs: openpyxl.py from python3-openpyxl
# needs: build.util.py from python3-build
# needs: ensurepip.py from python3-venv
# needs: setuptools.py from python3-setuptools
# needs: wheel.py from python3-wheel
use strict;
use warnings;

use GameRules::Packages qw(output_of $SCRATCH $VERSION_NUMBER);
use Test::More;

output_of(qw(cp -R clients/python), "$SCRATCH/package");
chdir $SCRATCH or die "cannot enter $SCRATCH: $!\n";

# The wheel is made from the source archive, so that both are known to be whole.
output_of(qw(/usr/bin/python3 -m build --no-isolation --outdir dist package));
my $wheel = "dist/game_rules-$VERSION_NUMBER-py3-none-any.whl";
ok(-f $wheel, 'the package has the version of the extension');

output_of(qw(/usr/bin/python3 -m venv --system-site-packages designer));
output_of(qw(designer/bin/pip install --no-index), $wheel);
output_of(qw(rm -r package));
is(scalar(() = glob 'designer/lib/*/site-packages/game_rules/py.type[d]'), 1, 'it is typed');

output_of(qw(psql -X -c), 'CREATE EXTENSION game_rules; SELECT game_rules.init_empty()');
{
	local $ENV{PATH} = "$SCRATCH/designer/bin";
	output_of(qw(game_rules_sheets new rules.xlsx));
	like(
		output_of(qw(game_rules_sheets publish rules.xlsx)),
		qr/Published version 1/,
		'it publishes a new workbook, with nothing else on PATH');
}

done_testing();
