/*
 * Preloaded into a program that is profiled. At each tick of CPU time it adds one line to the file REEF_SAMPLES: the
 * addresses on the stack that lie in the program itself, innermost first. So a program that is killed loses nothing.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#define INTERVAL_US 1000
#define MOST_FRAMES 48
/* The first two frames are the handler's and the kernel's. */
#define INTERRUPTED_FRAME 2

static int output;
static uintptr_t base, code_start, code_end;

/* The first object is the program. */
static int find_code(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size, (void)data;
  base = object->dlpi_addr;
  for (int at = 0; at < object->dlpi_phnum; at++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[at];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    code_start = base + segment->p_vaddr;
    code_end = code_start + segment->p_memsz;
  }
  return 1;
}

static void take_sample(int signal_number) {
  (void)signal_number;
  int saved = errno, length = 0;
  void *frames[MOST_FRAMES];
  char text[MOST_FRAMES * 9 + 1];
  int count = backtrace(frames, MOST_FRAMES);
  for (int at = INTERRUPTED_FRAME; at < count; at++) {
    /* A caller's address is that of the instruction after its call, which may belong to the next line. */
    uintptr_t address = (uintptr_t)frames[at] - (at > INTERRUPTED_FRAME);
    if (address < code_start || address >= code_end) continue;
    for (int shift = 28; shift >= 0; shift -= 4) text[length++] = "0123456789abcdef"[(address - base) >> shift & 15];
    text[length++] = ' ';
  }
  text[length++] = '\n';
  if (write(output, text, length) < 0) output = -1;
  errno = saved;
}

__attribute__((constructor)) static void start_sampling(void) {
  const char *path = getenv("REEF_SAMPLES");
  if (!path || (output = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)) < 0) return;
  unsetenv("REEF_SAMPLES");
  dl_iterate_phdr(find_code, NULL);
  /* The first call loads the unwinder, which a signal handler must not do. */
  void *frame;
  backtrace(&frame, 1);
  struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
  struct itimerval timer = {{0, INTERVAL_US}, {0, INTERVAL_US}};
  sigaction(SIGPROF, &action, NULL);
  setitimer(ITIMER_PROF, &timer, NULL);
}
