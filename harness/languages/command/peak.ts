import { isExecutable } from '../../core/find-on-path.ts';
import { HAS_PROC } from '../../sandbox/processes.ts';

const PERL = '/usr/bin/perl';
const GETRUSAGE: Record<string, number> = { x64: 98, arm64: 165 };

/** It runs the command, sends the `peak` message that a host would, and ends with the command's status. */
const WAITER = String.raw`
my ($call, $token) = (0 + shift, delete($ENV{GRADEWRIGHT_RUN}) =~ /"token":"(\w+)"/);
my $child = fork // exit 137;
if (!$child) { exec { $ARGV[0] } @ARGV; print STDERR "$ARGV[0]: $!\n"; exit 127 }
waitpid $child, 0;
my ($status, $usage) = ($?, "\0" x 144);
syscall $call, -1, $usage;
printf qq(\0%s{"type":"peak","megabytes":%d}\n), $token, unpack('x32 q', $usage) / 1024;
exit($status & 127 ? 128 + ($status & 127) : $status >> 8);`;

/**
 * What to put before a command to learn its peak of memory. Only the process that waits for another is told that, and
 * neither Node nor the shell passes it on. Perl is part of every Debian and Ubuntu.
 */
export function peakReporter(): string[] {
  const call = GETRUSAGE[process.arch];
  return HAS_PROC && call && isExecutable(PERL) ? [PERL, '-e', WAITER, String(call)] : [];
}
