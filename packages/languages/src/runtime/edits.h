/*
 * For a program that holds many edits (see harness/src/edits/switched-source.ts). It includes no header, because their
 * names could clash with the program's own. The C library's functions are declared under names of Reef's.
 */
#define REEF_TEXT(text) #text
#define REEF_SYMBOL(prefix, name) __asm__(REEF_TEXT(prefix) name)
#define REEF_LIBRARY(name) REEF_SYMBOL(__USER_LABEL_PREFIX__, name)
#define REEF_REACH(line, first, last) (reef_edit < 0 ? reef_trace(line) : reef_edit >= first && reef_edit <= last)
long reef_lseek(int, long, int) REEF_LIBRARY("lseek");
long reef_write(int, const char *, unsigned long) REEF_LIBRARY("write");
int reef_fflush(void *) REEF_LIBRARY("fflush");
int reef_setitimer(int, const long *, long *) REEF_LIBRARY("setitimer");
static int reef_edit;
static void reef_flush(void);

static int reef_trace(int line) {
  static char is_seen[1 << 16];
  static long steps;
  char text[64];
  if (++steps > 20000 && is_seen[line & 0xffff]) return 0;
  is_seen[line & 0xffff] = 1;
  reef_flush(), reef_fflush(0);
  reef_write(2, text, __builtin_snprintf(text, sizeof text, "\n#reef %ld %d %ld\n", steps, line, reef_lseek(1, 0, 1)));
  return 0;
}

static long reef_number(const char *text) {
  long number = 0;
  if (*text == '-') return -1;
  for (; *text; text++) number = 10 * number + *text - '0';
  return number;
}

#ifdef _WIN32
#include <stdlib.h>
__attribute__((constructor(101))) static void reef_start(void) { reef_edit = __argc > 1 ? reef_number(__argv[1]) : 0; }
#else
__attribute__((constructor(101))) static void reef_start(int count, char **words) {
  long timer[4] = {0, 0, 0, 0};
  if (count < 3) return;
  reef_edit = reef_number(words[1]);
  timer[2] = reef_number(words[2]) / 1000, timer[3] = reef_number(words[2]) % 1000 * 1000;
  /* The timer of CPU time, whose signal ends the program. */
  reef_setitimer(2, timer, 0);
}
#endif
