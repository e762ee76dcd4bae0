# game_rules_sheets with workbooks that were typed into LibreOffice, in English and in German.
#
# needs: psycopg.py from python3-psycopg
# needs: openpyxl.py from python3-openpyxl
# needs: localc from libreoffice-calc
# needs: uno.py from python3-uno
use strict;
use warnings;

use GameRules::Sheets qw(python_checks);
use GameRules::Test qw(start_node);
use Test::More;

python_checks(start_node('libreoffice'), 'libreoffice.py');

done_testing();
