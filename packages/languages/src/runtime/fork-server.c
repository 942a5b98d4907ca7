/*
 * Turns an unchanged program into a server of warm runs (see runner/src/warm-server.ts), when it is preloaded.
 *
 * It takes the place of the C library's start-up, so each run is forked before any of the program's own code, static
 * initialisers included, and after all the loading and linking.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ERROR_BYTES 4096
#define MOST_ARGUMENTS 256
#define USED_STACK_BYTES 8192

typedef int start_function(void *, int, char **, void *, void *, void *, void *);

/* No stdio and no malloc here: a run must find both as a new process does. */
static char pending[1 << 16], passing[1 << 16], words[1 << 14], *arguments[MOST_ARGUMENTS + 2];
static long pending_start, pending_end;

static long fill(void) {
  if (pending_start == pending_end) pending_start = 0, pending_end = read(0, pending, sizeof pending);
  if (pending_end <= 0) _exit(0);
  return pending_end - pending_start;
}

static char next_byte(void) { return fill(), pending[pending_start++]; }

static long next_number(void) {
  long number = 0;
  for (char digit; (digit = next_byte()) >= '0';) number = 10 * number + digit - '0';
  return number;
}

static void write_all(int file, const char *bytes, long count) {
  for (long written; count > 0; bytes += written, count -= written) {
    if ((written = write(file, bytes, count)) <= 0) _exit(1);
  }
}

static int new_file(void) {
  int file = syscall(SYS_memfd_create, "stream", 0U);
  if (file < 0) _exit(1);
  return file;
}

/* Returns the number of arguments. */
static int read_request(int input) {
  long word_bytes = next_number(), input_bytes = next_number();
  int count = 1;
  if (word_bytes > (long)sizeof words) _exit(1);
  for (long at = 0; at < word_bytes; at++) {
    if (at == 0 || words[at - 1] == '\0') arguments[count++] = words + at;
    if (count > MOST_ARGUMENTS) _exit(1);
    words[at] = next_byte();
  }
  arguments[count] = NULL;
  for (long taken; input_bytes > 0; input_bytes -= taken, pending_start += taken) {
    taken = fill() < input_bytes ? fill() : input_bytes;
    write_all(input, pending + pending_start, taken);
  }
  lseek(input, 0, SEEK_SET);
  return count;
}

static void reply(int status, long micros, long peak_kb, int output, int error) {
  long sizes[] = {lseek(output, 0, SEEK_END), lseek(error, 0, SEEK_END)};
  if (sizes[1] > ERROR_BYTES) sizes[1] = ERROR_BYTES;
  int code = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  long used = snprintf(passing, sizeof passing, "%d %ld %ld %ld %ld\n", code, micros, peak_kb, sizes[0], sizes[1]);
  for (int side = 0; side < 2; side++) {
    for (long at = 0, count; at < sizes[side]; at += count, used += count) {
      if (used == sizeof passing) write_all(1, passing, used), used = 0;
      long room = sizeof passing - used, left = sizes[side] - at;
      if ((count = pread(side ? error : output, passing + used, left < room ? left : room, at)) <= 0) _exit(1);
    }
  }
  write_all(1, passing, used);
}

static long now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000L + time.tv_nsec / 1000;
}

/*
 * In a real process, a variable with no initial value holds what the loader left on the stack. That cannot be matched,
 * so such a variable is never 0 here by luck. A run that fails for it is judged by a real process.
 */
__attribute__((noinline)) static void soil_stack(void) {
  volatile long used[USED_STACK_BYTES / sizeof(long)];
  for (size_t at = 0; at < sizeof used / sizeof *used; at++) used[at] = (long)0x5a5a5a5a5a5a5a5aULL;
}

int __libc_start_main(void *entry, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack_end) {
  start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
  unsetenv("LD_PRELOAD"), unsetenv("LD_BIND_NOW"), unsetenv("REEF_SERVE");
  arguments[0] = argv[0];
  /* A run that leaves a file in the folder gives it another time than this one. */
  struct timespec long_ago[] = {{1, 0}, {1, 0}};
  utimensat(AT_FDCWD, ".", long_ago, 0);
  for (;;) {
    int streams[] = {new_file(), new_file(), new_file()}, status;
    argc = read_request(streams[0]);
    long began = now_us();
    pid_t child = fork();
    if (child == 0) {
      for (int at = 0; at < 3; at++) dup2(streams[at], at), close(streams[at]);
      soil_stack();
      errno = 0;
      return start(entry, argc, arguments, init, fini, loader_fini, stack_end);
    }
    struct rusage used;
    struct stat folder;
    if (child < 0 || wait4(child, &status, 0, &used) != child) _exit(1);
    if (stat(".", &folder) != 0 || folder.st_mtime != 1) _exit(1);
    reply(status, now_us() - began, used.ru_maxrss, streams[1], streams[2]);
    for (int at = 0; at < 3; at++) close(streams[at]);
  }
}
