/*
 * Confines a process and all that it starts, with no privileges: Landlock for files and signals, and seccomp for what
 * Landlock leaves open. The kernel's constants are written out, since a system's headers may be older than its kernel.
 *
 * A grant is a letter and a path: "r" reads and runs what is below it, "l" only lists it, and "w" also writes it.
 */
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#include <stddef.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { EXECUTE = 1, WRITE_FILE = 2, READ_FILE = 4, READ_DIR = 8, REMOVE_DIR = 1 << 4, REMOVE_FILE = 1 << 5 };
enum { MAKE_DIR = 1 << 7, MAKE_FILE = 1 << 8, REFER = 1 << 13, TRUNCATE = 1 << 14 };
#define FILE_RIGHTS (EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE)
#define READING (EXECUTE | READ_FILE | READ_DIR)
/* Not links or FIFOs, through which a program could make Reef read another file, or wait for ever. */
#define WRITING (READING | FILE_RIGHTS | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | REFER)
#define SCOPE_SOCKETS_AND_SIGNALS 3

/* 0 if the kernel has no Landlock. */
static int landlock_abi(void) {
  static long abi = -1;
  if (abi < 0 && (abi = syscall(CREATE_RULESET, NULL, 0, 1)) < 0) abi = 0;
  return abi;
}

static uint64_t known_rights(void) { return (landlock_abi() >= 3 ? 1 << 15 : landlock_abi() == 2 ? 1 << 14 : 1 << 13) - 1; }

/* This fails for a pipe, which needs no grant. */
static void grant_file(int ruleset, int file, uint64_t rights) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t file;
  } rule = {rights & known_rights(), file};
  if (syscall(ADD_RULE, ruleset, 1, &rule, 0) == 0 || errno != EINVAL) return;
  /* It is no folder. */
  rule.rights &= FILE_RIGHTS;
  syscall(ADD_RULE, ruleset, 1, &rule, 0);
}

static void grant_path(int ruleset, const char *path, uint64_t rights) {
  int file = open(path, O_PATH | O_CLOEXEC);
  if (file < 0) return;
  grant_file(ruleset, file, rights);
  close(file);
}

/* `folder` may be written too, and the two streams may be opened again as /dev/stdin and /dev/stdout. */
static int make_ruleset(char **grants, const char *folder, int input, int output) {
  uint64_t handled[] = {known_rights(), 0, landlock_abi() >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
  int ruleset = syscall(CREATE_RULESET, handled, sizeof handled, 0);
  if (ruleset < 0) return -1;
  for (; *grants; grants++) grant_path(ruleset, *grants + 1, **grants == 'w' ? WRITING : **grants == 'l' ? READ_DIR : READING);
  grant_path(ruleset, folder, WRITING);
  if (input >= 0) grant_file(ruleset, input, READ_FILE);
  if (output >= 0) grant_file(ruleset, output, WRITE_FILE | TRUNCATE);
  return ruleset;
}

static int enter_ruleset(int ruleset) { return syscall(RESTRICT_SELF, ruleset, 0); }

/* A classic BPF program over the kernel's record of a system call. */
typedef struct {
  uint16_t code;
  uint8_t if_true, if_false;
  uint32_t value;
} instruction;
enum { CALL_NUMBER = 0, CALL_ARCH = 4, ARGUMENT_0 = 16, ARGUMENT_1 = 24 };
#define LOAD(field) {0x20, 0, 0, field}
#define AND(mask) {0x54, 0, 0, mask}
#define IF_EQUAL(value, skip_if_true, skip_if_false) {0x15, skip_if_true, skip_if_false, value}
#define IF_AT_LEAST(value, skip_if_true, skip_if_false) {0x35, skip_if_true, skip_if_false, value}
#define ALLOW {0x06, 0, 0, 0x7fff0000}
#define FAIL_WITH(error) {0x06, 0, 0, 0x50000 | (error)}
#define DENY(call) IF_EQUAL(call, 0, 1), FAIL_WITH(EACCES)
#ifdef __x86_64__
#define OWN_ARCH 0xc000003e
#else
#define OWN_ARCH 0xc00000b7
#endif
enum { IO_URING_SETUP = 425, PIDFD_GETFD = 438, FCHMODAT2 = 452, SETXATTRAT = 463, REMOVEXATTRAT = 466, FILE_SETATTR = 469 };
#define FIRST_X32_CALL 0x40000000

static const instruction ISOLATION[] = {
    /* Another architecture's calls have other numbers. */
    LOAD(CALL_ARCH), IF_EQUAL(OWN_ARCH, 1, 0), FAIL_WITH(ENOSYS),
    LOAD(CALL_NUMBER), IF_AT_LEAST(FIRST_X32_CALL, 0, 1), FAIL_WITH(ENOSYS),
    /* io_uring can make sockets. Runtimes go without it when it seems absent. */
    IF_EQUAL(IO_URING_SETUP, 0, 1), FAIL_WITH(ENOSYS),
    DENY(SYS_socket), DENY(SYS_connect), DENY(SYS_bind),
    DENY(SYS_ptrace), DENY(SYS_process_vm_readv), DENY(SYS_process_vm_writev), DENY(PIDFD_GETFD),
    DENY(SYS_bpf), DENY(SYS_perf_event_open), DENY(SYS_keyctl), DENY(SYS_add_key), DENY(SYS_request_key),
    DENY(SYS_shmget), DENY(SYS_shmat), DENY(SYS_shmctl), DENY(SYS_semget), DENY(SYS_semop), DENY(SYS_semtimedop),
    DENY(SYS_semctl), DENY(SYS_msgget), DENY(SYS_msgsnd), DENY(SYS_msgrcv), DENY(SYS_msgctl), DENY(SYS_mq_open),
    DENY(SYS_mq_unlink),
    /* Runtimes use a pair of stream sockets as a pipe. A datagram socket could send to any local address. */
    IF_EQUAL(SYS_socketpair, 0, 6), LOAD(ARGUMENT_1), AND(0xf), IF_EQUAL(SOCK_STREAM, 2, 0), IF_EQUAL(SOCK_SEQPACKET, 1, 0),
    FAIL_WITH(EACCES), ALLOW,
    /* A lower limit would end another process. */
    IF_EQUAL(SYS_prlimit64, 0, 4), LOAD(ARGUMENT_0), IF_EQUAL(0, 1, 0), FAIL_WITH(EACCES), ALLOW,
    /* These type into the user's terminal. */
    IF_EQUAL(SYS_ioctl, 0, 4), LOAD(ARGUMENT_1), IF_EQUAL(TIOCSTI, 1, 0), IF_EQUAL(TIOCLINUX, 0, 1), FAIL_WITH(EACCES),
    ALLOW,
};

/* Landlock does not cover a file's mode, owner or attributes. */
static const instruction FIXED_MODES[] = {
    LOAD(CALL_NUMBER),
#ifdef __x86_64__
    DENY(SYS_chmod), DENY(SYS_chown), DENY(SYS_lchown),
#endif
    DENY(SYS_fchmod), DENY(SYS_fchmodat), DENY(FCHMODAT2), DENY(SYS_fchown), DENY(SYS_fchownat),
    DENY(SYS_setxattr), DENY(SYS_lsetxattr), DENY(SYS_fsetxattr), DENY(SETXATTRAT), DENY(FILE_SETATTR),
    DENY(SYS_removexattr), DENY(SYS_lremovexattr), DENY(SYS_fremovexattr), DENY(REMOVEXATTRAT),
    ALLOW,
};

static int add_filter(const instruction *program, size_t bytes) {
  struct {
    unsigned short length;
    const instruction *program;
  } filter = {bytes / sizeof *program, program};
  return prctl(PR_SET_SECCOMP, 2, &filter);
}

/* Root keeps only its right to ignore files' modes, without which it might not reach its own toolchain. */
static int drop_capabilities(void) {
  uint32_t header[] = {0x20080522, 0}, sets[6] = {0}, dac_override = 1 << 1;
  if (syscall(SYS_capget, header, sets) != 0) return -1;
  uint32_t kept[6] = {sets[0] & dac_override, sets[1] & dac_override};
  return syscall(SYS_capset, header, kept);
}

/* The part that is the same for every program. A linker must be able to make its output executable. */
static int restrict_calls(int may_change_modes) {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || drop_capabilities() != 0) return -1;
  if (add_filter(ISOLATION, sizeof ISOLATION) != 0) return -1;
  return may_change_modes ? 0 : add_filter(FIXED_MODES, sizeof FIXED_MODES);
}
#else
static int landlock_abi(void) { return 0; }
static int restrict_calls(int may_change_modes) { return (void)may_change_modes, errno = ENOSYS, -1; }
static int enter_ruleset(int ruleset) { return (void)ruleset, errno = ENOSYS, -1; }
static int make_ruleset(char **grants, const char *folder, int input, int output) {
  return (void)grants, (void)folder, (void)input, (void)output, errno = ENOSYS, -1;
}
#endif
