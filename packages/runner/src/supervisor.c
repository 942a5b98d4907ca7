/*
 * Runs programs one after another under limits, and reports what each one used.
 *
 * Node cannot read a child's CPU time or peak memory, and a child forked from Node starts out with Node's peak. This
 * process is small and long-lived, so its children's figures are their own and a run costs little more than an exec.
 *
 * Usage:   supervisor WORK_FOLDER STDERR_FILE SCRATCH_ROOT [confined]
 * Request: fields on standard input, each ended by a NUL, in the order of `read_request`. An empty path for standard
 *          input or output means descriptor 3 or 4, and an empty folder means WORK_FOLDER, emptied for the run.
 * Reply:   one line, "ENDING CODE EXCEEDED CPU_US WALL_US PEAK_BYTES STDERR_BYTES".
 *
 * A confined supervisor confines every run, and each request then ends with the run's grants (see confine.h).
 * "supervisor --confine GRANT... -- PROGRAM ARGUMENT..." becomes a compiler that is confined to its current folder and the
 * grants, and "supervisor --abi" prints the version of Landlock that it can use.
 */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "confine.h"
#include "process-tree.h"

#define TICK_MS 4
/* A program with this much time is a server, which need not be watched so closely. */
#define SERVER_US 80000000000LL
#define TAIL_BYTES 4096

typedef struct {
  long long cpu_us, wall_us, memory_bytes, output_bytes, stack_bytes, stderr_bytes;
  char *input, *output, *folder, **argv, **env, **grants;
} request;

static const char *work_folder, *stderr_path;
static int wake[2], start_error[2];
static volatile sig_atomic_t stopping;
static pid_t harness;
static int is_confined;

static long long now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static void on_signal(int number) {
  int saved = errno;
  if (number != SIGCHLD) stopping = 1;
  if (write(wake[1], "", 1) < 0) errno = saved;
}

static int open_pipe(int ends[2]) {
  if (pipe(ends) != 0) return -1;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  return fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  remove(path);
  return 0;
}

static void remove_tree(const char *path) {
  if (rmdir(path) != 0) nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static int is_empty(const char *path) {
  DIR *folder = opendir(path);
  int count = 0;
  if (!folder) return 0;
  while (count <= 2 && readdir(folder)) count++;
  closedir(folder);
  return count == 2;
}

/* Making and removing a folder costs a tenth of a small run. So one that a run has left alone serves the next. */
static int make_work_folder(void) {
  static const struct timespec long_ago[] = {{1, 0}, {1, 0}};
  struct stat status;
  int is_untouched = stat(work_folder, &status) == 0 && status.st_mtime == 1 && (status.st_mode & 0777) == 0700;
  /* A program can set the time back, to leave a file for the next. */
  if (is_untouched && (!is_confined || is_empty(work_folder))) return 0;
  remove_tree(work_folder);
  if (mkdir(work_folder, 0700) != 0) return -1;
  utimensat(AT_FDCWD, work_folder, long_ago, 0);
  return 0;
}

/* Requests */

static char *read_field(void) {
  char *field = NULL;
  size_t capacity = 0;
  if (getdelim(&field, &capacity, '\0', stdin) > 0) return field;
  free(field);
  return NULL;
}

static long long read_number(void) {
  char *field = read_field();
  long long number = field ? atoll(field) : 0;
  free(field);
  return number;
}

static char **read_list(void) {
  long long count = read_number();
  char **list = calloc(count + 1, sizeof *list);
  for (long long at = 0; at < count; at++) list[at] = read_field();
  return list;
}

static int read_request(request *run) {
  if (!(run->input = read_field())) return 0;
  run->output = read_field();
  run->folder = read_field();
  run->cpu_us = read_number();
  run->wall_us = read_number();
  run->memory_bytes = read_number();
  run->output_bytes = read_number();
  run->stack_bytes = read_number();
  run->stderr_bytes = read_number();
  run->argv = read_list();
  run->env = read_list();
  run->grants = is_confined ? read_list() : calloc(1, sizeof *run->grants);
  return !feof(stdin) && !ferror(stdin);
}

static void free_list(char **list) {
  for (char **item = list; *item; item++) free(*item);
  free(list);
}

/* Standard error is a pipe, so that no amount of it counts as output. Its start and its end are kept. */

static struct {
  int file;
  long long total;
  char tail[TAIL_BYTES];
} errors;

static void keep_errors(const char *bytes, long long count) {
  if (errors.file < 0) errors.file = open(stderr_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (write(errors.file, bytes, count) < 0) return;
}

/* Returns what read() did: 0 once the pipe is closed, and below 0 while it is empty. */
static ssize_t drain_errors(int source, long long head_bytes) {
  static char buffer[65536];
  ssize_t count = read(source, buffer, sizeof buffer);
  if (count <= 0) return count;
  long long room = errors.total < head_bytes ? head_bytes - errors.total : 0;
  if (room > 0) keep_errors(buffer, count < room ? count : room);
  for (long long at = room; at < count; at++) errors.tail[(errors.total + at - head_bytes) % TAIL_BYTES] = buffer[at];
  errors.total += count;
  return count;
}

static void finish_errors(long long head_bytes) {
  long long beyond = errors.total - head_bytes;
  if (beyond > TAIL_BYTES) keep_errors("\n...\n", 5);
  if (beyond >= TAIL_BYTES) keep_errors(errors.tail + beyond % TAIL_BYTES, TAIL_BYTES - beyond % TAIL_BYTES);
  if (beyond > 0) keep_errors(errors.tail, beyond % TAIL_BYTES);
  if (errors.file >= 0) close(errors.file);
}

/* Running */

static void set_limit(int resource, long long value) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max != RLIM_INFINITY && (rlim_t)value > limit.rlim_max ? limit.rlim_max : (rlim_t)value;
  setrlimit(resource, &limit);
}

static const char *folder_of(const request *run) { return *run->folder ? run->folder : work_folder; }

static __attribute__((noinline)) pid_t start(const request *run, int input, int output, int error, int ruleset) {
  pid_t child = vfork();
  if (child != 0) return child;
  setpgid(0, 0);
  die_with_parent();
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_STACK, run->stack_bytes);
  set_limit(RLIMIT_FSIZE, run->output_bytes + 1);
  /* Only a last resort. The kernel counts it in ticks, which run ahead of the true time on a busy machine. */
  set_limit(RLIMIT_CPU, run->cpu_us / 1000000 * 2 + 2);
  int is_ready = dup2(input, 0) >= 0 && dup2(output, 1) >= 0 && dup2(error, 2) >= 0 && chdir(folder_of(run)) == 0;
  if (is_ready && (!is_confined || enter_ruleset(ruleset) == 0)) execve(run->argv[0], run->argv, run->env);
  int cause = errno;
  _exit(write(start_error[1], &cause, sizeof cause) < 0 ? 126 : 127);
}

static void add_usage(usage *total, const struct rusage *used) {
  total->cpu_us += (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000LL;
  total->cpu_us += used->ru_utime.tv_usec + used->ru_stime.tv_usec;
  long long peak = used->ru_maxrss * MAXRSS_UNIT;
  if (peak > total->rss_bytes) total->rss_bytes = peak;
}

static int passed_output_limit(const request *run, int output) {
  struct stat status;
  return output >= 0 && fstat(output, &status) == 0 && status.st_size > run->output_bytes;
}

/* Output cut short by a full disk must not be held against the program. */
static int disk_is_full(int output) {
  struct statvfs disk;
  return fstatvfs(output, &disk) == 0 && disk.f_blocks > 0 && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
}

/* Reaps whatever has ended, and returns whether `child` was among it. */
static int reap(pid_t child, int *status, usage *total) {
  struct rusage used;
  int ended;
  for (pid_t pid; (pid = wait4(-1, &ended, WNOHANG, &used)) > 0;) {
    add_usage(total, &used);
    if (pid != child) continue;
    *status = ended;
    return 1;
  }
  return 0;
}

/* Waits for the child to end, killing it if it passes a limit. Returns that limit's name. */
static const char *watch(const request *run, pid_t child, int output, int error, long long began, int *status,
                         usage *total) {
  const char *exceeded = "none";
  struct pollfd sources[] = {{wake[0], POLLIN, 0}, {error, POLLIN, 0}};
  int tick_ms = run->cpu_us > SERVER_US ? 10 * TICK_MS : TICK_MS;
  long long next_tick = began + tick_ms * 1000;
  char discarded[64];
  for (int ticks = 0, killed = 0;;) {
    poll(sources, 2, tick_ms);
    if (sources[1].revents && drain_errors(error, run->stderr_bytes) == 0) sources[1].fd = -1;
    if (sources[0].revents && read(wake[0], discarded, sizeof discarded) > 0 && reap(child, status, total)) break;
    long long now = now_us();
    if (killed || (now < next_tick && !stopping)) continue;
    next_tick = now + tick_ms * 1000;
    usage live = sample_tree(child, ticks++);
    if (live.rss_bytes > total->rss_bytes) total->rss_bytes = live.rss_bytes;
    if (getppid() != harness) stopping = 1;
    if (live.rss_bytes > run->memory_bytes) exceeded = "memory";
    else if (live.cpu_us + total->cpu_us > run->cpu_us) exceeded = "cpu";
    else if (passed_output_limit(run, output)) exceeded = "output";
    /* Time spent queueing for a core is the machine's doing, not the program's. */
    else if (now - began > run->wall_us && now - began - queued_us() > run->wall_us) exceeded = "wall";
    else if (!stopping) continue;
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    killed = 1;
  }
  return exceeded;
}

/* Ends everything that the child left behind, and counts what it used. */
static void end_descendants(pid_t child, usage *total) {
  kill(-child, SIGKILL);
  struct rusage used;
  for (pid_t pid; (pid = wait4(-1, NULL, WNOHANG, &used)) >= 0;) {
    if (pid > 0) add_usage(total, &used);
    else kill_adopted(), poll(NULL, 0, 1);
  }
}

static int open_stream(const char *path, int flags, int inherited) {
  if (*path) return open(path, flags | O_CLOEXEC, 0600);
  return fcntl(inherited, F_SETFL, 0) == 0 ? inherited : -1;
}

static void serve(const request *run) {
  int error[2] = {-1, -1}, status = 0, cause = 0;
  usage total = {0, 0};
  const char *exceeded = "none";
  errors.file = -1;
  errors.total = 0;
  /* A new file, because truncating one makes ext4 flush it to disk on close. */
  if (*run->output) unlink(run->output);
  int input = open_stream(run->input, O_RDONLY, 3);
  if (*run->input) input = private_copy(input);
  int output = input < 0 ? -1 : open_stream(run->output, O_WRONLY | O_CREAT, 4);
  int ready = output >= 0 && make_work_folder() == 0 && open_pipe(error) == 0;
  int ruleset = ready && is_confined ? make_ruleset(run->grants, folder_of(run), input, output) : -1;
  if (is_confined && ruleset < 0) ready = 0;
  long long began = now_us();
  pid_t child = ready ? start(run, input, output, error[1], ruleset) : -1;
  if (child < 0) cause = errno;
  if (ruleset >= 0) close(ruleset);
  close(input);
  close(error[1]);
  if (!*run->output) close(output), output = -1;
  if (child > 0) exceeded = watch(run, child, output, error[0], began, &status, &total);
  long long wall_us = now_us() - began;
  if (child > 0) {
    end_descendants(child, &total);
    for (int rounds = 0; rounds < 32 && drain_errors(error[0], run->stderr_bytes) > 0;) rounds++;
    finish_errors(run->stderr_bytes);
    if (read(start_error[0], &cause, sizeof cause) <= 0) cause = 0;
  }
  if (total.rss_bytes > run->memory_bytes) exceeded = "memory";
  else if (passed_output_limit(run, output) || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)) exceeded = "output";
  else if (total.cpu_us > run->cpu_us || (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)) exceeded = "cpu";
  if (!cause && output >= 0 && disk_is_full(output)) cause = ENOSPC;
  close(output);
  close(error[0]);
  const char *ending = cause ? "error" : stopping ? "stopped" : WIFSIGNALED(status) ? "signal" : "exit";
  int code = cause ? cause : WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  printf("%s %d %s %lld %lld %lld %lld\n", ending, code, exceeded, total.cpu_us, wall_us, total.rss_bytes, errors.total);
  fflush(stdout);
}

/* Returns only if it fails. */
static int become_confined(char **words) {
  char **command = words;
  while (*command && strcmp(*command, "--") != 0) command++;
  if (!*command || !command[1]) return 2;
  *command++ = NULL;
  int ruleset = make_ruleset(words, ".", -1, -1);
  if (ruleset >= 0 && restrict_calls(1) == 0 && enter_ruleset(ruleset) == 0) execvp(*command, command);
  perror(*command);
  return 126;
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--confine") == 0) return become_confined(argv + 2);
  if (argc == 2 && strcmp(argv[1], "--abi") == 0) return printf("%d\n", restrict_calls(0) == 0 ? landlock_abi() : 0) < 0;
  /* Installing a filter takes a fifth of a small run, so the runs inherit this process's. */
  is_confined = argc == 5;
  if (is_confined && restrict_calls(0) != 0) return 2;
  if (argc < 4 || open_pipe(wake) != 0 || open_pipe(start_error) != 0) return 2;
  work_folder = argv[1];
  stderr_path = argv[2];
  harness = getppid();
  fcntl(wake[1], F_SETFL, O_NONBLOCK);
  fcntl(3, F_SETFD, FD_CLOEXEC);
  fcntl(4, F_SETFD, FD_CLOEXEC);
  adopt_orphans();
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_handler = on_signal;
  int stop_signals[] = {SIGTERM, SIGINT, SIGHUP, SIGPIPE};
  for (int at = 0; at < 4; at++) sigaction(stop_signals[at], &action, NULL);
  action.sa_flags = SA_RESTART | SA_NOCLDSTOP;
  sigaction(SIGCHLD, &action, NULL);

  for (request run; !stopping && read_request(&run);) {
    serve(&run);
    free(run.input);
    free(run.output);
    free(run.folder);
    free_list(run.argv);
    free_list(run.env);
    free_list(run.grants);
  }
  /* A killed harness cannot tidy up. Its pipes close a moment before its children get a new parent. */
  if (!stopping) poll(NULL, 0, 20);
  if (getppid() != harness) remove_tree(argv[3]);
  return 0;
}
