# The work of one enhancement, with no wait for the disk.
use strict;
use warnings;

use Bench::Enhancing qw(extension plain_tables);
use Bench::Report qw(ratio);

return {
	alternate => 1,
	chart => 'Enhancements a second, synchronous_commit=off',
	contenders => [ extension(), plain_tables(name => 'PL/pgSQL', script => 'plpgsql') ],
	figures => [
		ratio(
			'`enhance_item` against PL/pgSQL, `synchronous_commit=off`', 'enhance_item',
			'PL/pgSQL', at_least => 1.7)
	]
};
