// Lets the program beside this file, which follows testlib's protocol, follow Kattis's. It is both C and C++.
// Before the program starts, its process splits in two. The child goes on with testlib's arguments, and the parent turns
// the child's exit code into 42 or 43. That needs Linux or macOS.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ACCEPTED = 42, REJECTED = 43, BROKEN = 1 };

static const char *const ROLE = "{{role}}";

static char *in_folder(const char *folder, const char *name) {
  size_t size = strlen(folder) + strlen(name) + 2;
  char *path = (char *)malloc(size);
  snprintf(path, size, "%s/%s", folder, name);
  return path;
}

static void save_standard_input(const char *path) {
  static char block[1 << 16];
  FILE *file = fopen(path, "wb");
  if (!file) _exit(BROKEN);
  for (ssize_t count; (count = read(0, block, sizeof block)) > 0;) fwrite(block, 1, count, file);
  if (fclose(file)) _exit(BROKEN);
}

// Part of the points is a rejection, and testlib may then end with any code.
static int gave_part_of_the_points(const char *message_path) {
  char line[256];
  FILE *file = fopen(message_path, "r");
  while (file && fgets(line, sizeof line, file))
    if (!strncmp(line, "partially correct (", 19)) return 1;
  return 0;
}

static int code_of(pid_t child) {
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0) _exit(BROKEN);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

__attribute__((constructor(101))) static void follow_kattis(int count, char **arguments) {
  if (!strcmp(ROLE, "validator")) {
    pid_t child = fork();
    if (child != 0) _exit(code_of(child) == 0 ? ACCEPTED : REJECTED);
    return;
  }
  if (count < 4) _exit(BROKEN);
  char *output_path = in_folder(arguments[3], "output.txt");
  char *message_path = in_folder(arguments[3], "judgemessage.txt");
  if (!strcmp(ROLE, "checker")) save_standard_input(output_path);
  pid_t child = fork();
  if (child == 0) {
    arguments[3] = arguments[2];
    arguments[2] = output_path;
    if (!freopen(message_path, "w", stderr)) abort();
    setvbuf(stderr, NULL, _IONBF, 0);
    return;
  }
  // A solver must see the end of its input when the interactor closes its output.
  close(0);
  close(1);
  int code = code_of(child);
  remove(output_path);
  if (gave_part_of_the_points(message_path)) _exit(REJECTED);
  _exit(code == 0 ? ACCEPTED : code == 1 || code == 2 || code == 4 || code == 7 || code == 8 ? REJECTED : BROKEN);
}
