# The server's image and the extension's, built on bases that are made here.
use strict;
use warnings;

use File::Basename;
use File::Temp qw(tempdir);
use GameRules::Miniature qw(output_of run write_file);
use IO::Socket::INET;
use JSON::PP;
use Test::More;

umask 022;
my $scratch = tempdir(CLEANUP => 1);
my @buildah = (qw(buildah --storage-driver vfs), "--root=$scratch/root", "--runroot=$scratch/run");
local $ENV{BUILDAH_ISOLATION} = 'chroot';

# Make the image "base" from Debian's packages, and return the major version of its PostgreSQL.
sub make_base
{
	my $container = output_of(@buildah, qw(from scratch));
	my $root = output_of(@buildah, 'mount', $container);

	output_of(qw(debootstrap --variant=minbase --include=postgresql stable), $root);
	unlink glob "$root/var/cache/apt/archives/*.deb";
	output_of(qw(install test/images/first-start), "$root/usr/bin");

	my ($major) = map { /(\d+)$/ } glob "$root/usr/lib/postgresql/*";
	output_of(@buildah, 'config', "--env=PATH=/usr/sbin:/usr/bin:/usr/lib/postgresql/$major/bin",
		$container);
	output_of(@buildah, qw(commit --rm), $container, 'base');
	return $major;
}

# Debian's stable release lacks PostgreSQL 18.  In the image "base18", conda-forge's is where
# Debian's would be, and has what its build expects: a compiler of that name, and a header.
sub make_base18
{
	my $container = output_of(@buildah, qw(from --pull-never base));
	my $root = output_of(@buildah, 'mount', $container);
	my ($bindir, $compiler) = split /\n/, output_of($ENV{GR_PG18_CONFIG}, qw(--bindir --cc));
	my $prefix = dirname($bindir);

	output_of(qw(mkdir -p), $root . dirname($prefix));
	output_of(qw(cp -a), $prefix, $root . $prefix);
	output_of(qw(ln -s), $prefix, "$root/usr/lib/postgresql/18");
	output_of(qw(ln -s gcc), "$root/usr/bin/" . basename($compiler));
	output_of(qw(install -D -m 644 -t), "$root/usr/local/include", 'packaging/include/xlocale.h');
	for my $package (qw(postgresql-18 postgresql-server-dev-18))
	{
		write_file("$scratch/$package/DEBIAN/control",
			"Package: $package\nVersion: 18\nArchitecture: all\nMaintainer: none\nDescription: empty\n"
		);
		output_of(qw(dpkg-deb --build), "$scratch/$package", "$root/tmp/empty.deb");
		output_of(@buildah, 'run', $container, qw(dpkg --install /tmp/empty.deb));
	}
	output_of(@buildah, 'config', "--env=PATH=$bindir:/usr/sbin:/usr/bin", $container);
	output_of(@buildah, qw(commit --rm), $container, 'base18');
	return;
}

# Build an image, and return a container of it.
sub build
{
	my ($name, $base, $major, @arguments) = @_;

	output_of(
		@buildah,
		qw(build --pull-never),
		"--build-arg=BASE=localhost/$base",
		"--build-arg=PG_MAJOR=$major", "--tag=$name", @arguments);
	return output_of(@buildah, qw(from --pull-never), $name);
}

# What a command prints beside a new server in a container.  The options are buildah's.
sub beside_server
{
	my ($container, $options, @command) = @_;

	# The container has this machine's network.
	my $port = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 1)->sockport;
	my @run = (@buildah, qw(run --user=postgres), "--env=PGPORT=$port", @$options);

	return (run(@run, $container, '--', 'first-start', @command))[1];
}

my $play = <<'SQL';
SELECT game_rules.create_character('aria');
SELECT game_rules.grant_resources('aria', '{"gold": 9000, "uncommon_shard": 20}');
SELECT game_rules.grant_item('aria', 'warden_plate', 'plate');
SELECT outcome, cost ->> 'gold' FROM game_rules.enhance_item('aria', 'plate');
SQL
my $played = qr/^enhanced\|500\n\z/m;

my @read_compose = ($ENV{GR_COMPOSE}, qw(-f packaging/compose.yaml config --format json));
like(
	(run(qw(env -u POSTGRES_PASSWORD), @read_compose))[1],
	qr/set it to a password/,
	'the compose file asks for a password');

my $compose = decode_json(output_of(qw(env POSTGRES_PASSWORD=secret), @read_compose));
my $service = $compose->{services}{db};
my ($context, $dockerfile) = @{ $service->{build} }{qw(context dockerfile)};
my @source = ("--file=$context/$dockerfile", $context);
my @as_composed = map { "--env=$_=$service->{environment}{$_}" } keys %{ $service->{environment} };

for my $config (@{ $service->{configs} })
{
	write_file("$scratch/$config->{source}", $compose->{configs}{ $config->{source} }{content});
	push @as_composed, "--volume=$scratch/$config->{source}:$config->{target}:ro";
}
is_deeply([ map { $_->{host_ip} } @{ $service->{ports} } ],
	['127.0.0.1'], 'and opens its port only to this machine');

for my $major (15, 18)
{
	my $db =
	  decode_json(output_of(qw(env POSTGRES_PASSWORD=secret), "PG_MAJOR=$major", @read_compose))
	  ->{services}{db};

	is_deeply(
		[ $db->{build}{args}{PG_MAJOR}, $db->{environment}{PGDATA} ],
		[ $major, "$db->{volumes}[0]{target}/$major/docker" ],
		"PostgreSQL $major keeps its data in the named volume");
}

my $major = make_base();
my $server = build('server', 'base', $major, @source);
my (undef, @health_check) = @{ $service->{healthcheck}{test} };

like(beside_server($server, \@as_composed, qw(psql -XAt -d game -c), $play),
	$played, "the server's image, on PostgreSQL $major, starts with a game to play");
like(
	beside_server($server, \@as_composed, @health_check),
	qr/accepting connections/,
	'it passes its health check');
like(
	beside_server($server, \@as_composed, qw(game_rules_sheets export /tmp/sheets)),
	qr/^Exported \d+ sheets/,
	'it has the commands on PATH');
like(beside_server($server, \@as_composed, qw(psql -X -c), q{SET timezone = 'US/Pacific'}),
	qr/^SET$/m, 'it knows the older names of time zones');
ok(!-e output_of(@buildah, 'mount', $server) . '/usr/bin/gcc', 'and no compiler');

make_base18();
my $extension =
  output_of(@buildah, 'mount', build('extension', 'base18', 18, '--target=extension', @source));
my $plain = output_of(@buildah, qw(from --pull-never base18));
my @mounted = ("--volume=$extension:/extensions/game_rules:ro");
my @create = (qw(psql -XAt -c), "CREATE EXTENSION game_rules; SELECT game_rules.init(); $play");

is_deeply(
	[
		sort grep { !m{^share/extension/game_rules} } split /\n/,
		output_of('find', $extension, qw(-type f -printf %P\n))
	],
	[qw(lib/game_rules.so licenses/game_rules/copyright)],
	q{the extension's image has only its SQL, its library and its licence});
like(
	beside_server($plain, \@mounted, @create),
	qr/extension "game_rules" is not available/,
	'PostgreSQL 18 lacks the extension');

push @mounted,
  q{--env=SERVER_OPTIONS=-c 'extension_control_path=$system:/extensions/game_rules/share'}
  . q{ -c 'dynamic_library_path=$libdir:/extensions/game_rules/lib'};
like(beside_server($plain, \@mounted, @create),
	$played, 'and plays once its paths lead to the image');

done_testing();
