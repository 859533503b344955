/** The system calls that leave nothing in a sandbox once its processes are gone and its folder is empty. */

export const CAN_FILTER_CALLS: boolean = process.arch === 'x64';
/** The exit status of a process that made any other. */
export const FORBIDDEN_CALL = 159;

// biome-ignore format: a table
const ALLOWED = {
  // Files.
  read: 0, write: 1, open: 2, close: 3, stat: 4, fstat: 5, lstat: 6, lseek: 8, pread64: 17, pwrite64: 18, readv: 19,
  writev: 20, access: 21, pipe: 22, dup: 32, dup2: 33, sendfile: 40, flock: 73, fsync: 74, fdatasync: 75,
  truncate: 76, ftruncate: 77, getdents: 78, getcwd: 79, chdir: 80, fchdir: 81, rename: 82, mkdir: 83, rmdir: 84,
  creat: 85, link: 86, unlink: 87, symlink: 88, readlink: 89, chmod: 90, fchmod: 91, umask: 95, utime: 132,
  statfs: 137, fstatfs: 138, getdents64: 217, fadvise64: 221, utimes: 235, openat: 257, mkdirat: 258, newfstatat: 262,
  unlinkat: 263, renameat: 264, linkat: 265, symlinkat: 266, readlinkat: 267, fchmodat: 268, faccessat: 269,
  utimensat: 280, fallocate: 285, dup3: 292, pipe2: 293, preadv: 295, pwritev: 296, renameat2: 316,
  copy_file_range: 326, statx: 332, close_range: 436, faccessat2: 439,
  // Memory.
  mmap: 9, mprotect: 10, munmap: 11, brk: 12, mremap: 25, msync: 26, madvise: 28, membarrier: 324, pkey_mprotect: 329,
  pkey_alloc: 330, pkey_free: 331,
  // Waiting.
  poll: 7, select: 23, sched_yield: 24, pause: 34, nanosleep: 35, futex: 202, clock_nanosleep: 230, epoll_wait: 232,
  epoll_ctl: 233, pselect6: 270, ppoll: 271, epoll_pwait: 281, eventfd2: 290, epoll_create1: 291, epoll_pwait2: 441,
  restart_syscall: 219,
  // Its own processes, threads and signals.
  rt_sigaction: 13, rt_sigprocmask: 14, rt_sigreturn: 15, getitimer: 36, alarm: 37, setitimer: 38, clone: 56,
  fork: 57, vfork: 58, execve: 59, exit: 60, wait4: 61, kill: 62, rt_sigsuspend: 130, sigaltstack: 131,
  personality: 135, arch_prctl: 158, set_tid_address: 218, exit_group: 231, tgkill: 234, waitid: 247,
  set_robust_list: 273, rseq: 334, clone3: 435,
  // Questions.
  getpid: 39, uname: 63, gettimeofday: 96, getrlimit: 97, getrusage: 98, sysinfo: 99, times: 100, getuid: 102,
  getgid: 104, geteuid: 107, getegid: 108, getppid: 110, getpgrp: 111, getgroups: 115, getpgid: 121, capget: 125,
  sched_getparam: 143, sched_getscheduler: 145, gettid: 186, time: 201, sched_getaffinity: 204, clock_gettime: 228,
  clock_getres: 229, getcpu: 309, getrandom: 318,
};
const [IOCTL, FCNTL, PRCTL, PRLIMIT, IO_URING_SETUP] = [16, 72, 157, 302, 425];
const [TERMINAL_REQUESTS, SET_PIPE_SIZE, SET_THREAD_NAME] = [0x54, 1031, 15];

const X86_64 = 0xc000003e;
const [ALLOW, KILL, NOT_IMPLEMENTED] = [0x7fff0000, 0x80000000, 0x50026];
const [NUMBER, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];

type Instruction = [code: number, operand: number, skipIfTrue?: number, skipIfFalse?: number];

const load = (place: number): Instruction => [0x20, place];
const answer = (verdict: number): Instruction => [0x06, verdict];
const shiftRight = (bits: number): Instruction => [0x74, bits];
const when = (value: number, ...then: Instruction[]): Instruction[] => [[0x15, value, 0, then.length], ...then];
const onlyIf = (value: number): Instruction[] => [...when(value, answer(ALLOW)), answer(KILL)];

/** As the classic BPF program that seccomp takes. */
export function callFilter(): Buffer {
  const byNumber = [
    load(NUMBER),
    ...Object.values(ALLOWED).flatMap((number) => when(number, answer(ALLOW))),
    ...when(IOCTL, load(SECOND_ARGUMENT), shiftRight(8), ...onlyIf(TERMINAL_REQUESTS)),
    ...when(FCNTL, load(SECOND_ARGUMENT), ...when(SET_PIPE_SIZE, answer(KILL)), answer(ALLOW)),
    ...when(PRCTL, load(FIRST_ARGUMENT), ...onlyIf(SET_THREAD_NAME)),
    // Its own limits, and not those of the process that starts the next run.
    ...when(PRLIMIT, load(FIRST_ARGUMENT), ...onlyIf(0)),
    // Node asks, and does without.
    ...when(IO_URING_SETUP, answer(NOT_IMPLEMENTED)),
    answer(KILL),
  ];
  const program: Instruction[] = [load(ARCHITECTURE), [0x15, X86_64, 1, 0], answer(KILL), ...byNumber];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [at, [code, operand, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    bytes.writeUInt16LE(code, at * 8);
    bytes.set([ifTrue, ifFalse], at * 8 + 2);
    bytes.writeUInt32LE(operand, at * 8 + 4);
  }
  return bytes;
}
