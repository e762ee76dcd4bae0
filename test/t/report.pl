# The command game_rules_report.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
# needs: matplotlib.py from python3-matplotlib
use strict;
use warnings;

use Cwd qw(abs_path);
use GameRules::Sheets qw(python_checks);
use GameRules::Test qw(start_node);
use Test::More;

local $ENV{PYTHONPATH} = abs_path('clients/python');

my $node = start_node('report');
python_checks($node, "report_$_.py") for qw(simulate tabs economy);

done_testing();
