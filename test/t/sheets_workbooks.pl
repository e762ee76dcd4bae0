# game_rules_sheets with workbooks, and with folders as designers keep them.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
use strict;
use warnings;

use GameRules::Sheets qw(python_checks);
use GameRules::Test qw(start_node);
use Test::More;

python_checks(start_node('workbooks'), 'files.py');

done_testing();
