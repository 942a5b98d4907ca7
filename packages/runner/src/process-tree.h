/* What differs between Linux and macOS: finding a run's processes, and reading what they use while they live. */

#define MAX_MEMBERS 1024

typedef struct {
  long long cpu_us, rss_bytes;
} usage;

static pid_t members[MAX_MEMBERS];
static int member_count;

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>

#define MAXRSS_UNIT 1024LL

/* On Linux, opening /dev/stdin for writing would empty the stored case itself. So a run reads a copy. */
static int private_copy(int file) {
  struct stat status;
  if (file < 0 || fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return file;
  int copy = syscall(SYS_memfd_create, "input", 1U);
  off_t at = 0;
  while (copy >= 0 && at < status.st_size && sendfile(copy, file, &at, status.st_size - at) > 0) continue;
  int is_whole = copy >= 0 && at == status.st_size && lseek(copy, 0, SEEK_SET) == 0;
  close(is_whole ? file : copy);
  return is_whole ? copy : file;
}

/* Orphans come to the supervisor, so that leaving the process group does not get them away. */
static void adopt_orphans(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

static void die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

static int read_proc(pid_t pid, const char *name, char *text, size_t capacity) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  ssize_t count = read(file, text, capacity - 1);
  close(file);
  text[count > 0 ? count : 0] = '\0';
  return count > 0;
}

/* Adds the process's use to `total` and returns its parent, or 0 if it is gone. */
static pid_t read_process(pid_t pid, usage *total) {
  char text[1024], *fields;
  int parent;
  long long ticks[4], pages;
  if (!read_proc(pid, "stat", text, sizeof text) || !(fields = strrchr(text, ')'))) return 0;
  if (sscanf(fields, ") %*s %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld %*s %*s %*s %*s %*s %*s %lld",
             &parent, &ticks[0], &ticks[1], &ticks[2], &ticks[3], &pages) != 6) {
    return 0;
  }
  total->cpu_us += (ticks[0] + ticks[1] + ticks[2] + ticks[3]) * 1000000 / sysconf(_SC_CLK_TCK);
  total->rss_bytes += pages * sysconf(_SC_PAGESIZE);
  return parent;
}

/* Lists the supervisor's descendants from pid `first` up. /proc is in pid order, so parents come before children. */
static void find_members(pid_t first) {
  member_count = 0;
  DIR *proc = opendir("/proc");
  if (!proc) return;
  usage ignored = {0, 0};
  for (struct dirent *entry; member_count < MAX_MEMBERS && (entry = readdir(proc));) {
    pid_t pid = atoi(entry->d_name);
    if (pid < first) continue;
    pid_t parent = read_process(pid, &ignored);
    int ours = parent == getpid();
    for (int at = 0; at < member_count && !ours; at++) ours = members[at] == parent;
    if (ours) members[member_count++] = pid;
  }
  closedir(proc);
}

static usage sample_tree(pid_t child, int tick) {
  if (tick < 2 || tick % 8 == 4) find_members(child);
  usage total = {0, 0};
  for (int at = 0; at < member_count; at++) read_process(members[at], &total);
  return total;
}

static long long queued_us(void) {
  long long longest = 0, queued_ns;
  char text[128];
  for (int at = 0; at < member_count; at++) {
    if (!read_proc(members[at], "schedstat", text, sizeof text) || sscanf(text, "%*s %lld", &queued_ns) != 1) continue;
    if (queued_ns / 1000 > longest) longest = queued_ns / 1000;
  }
  return longest;
}

static void kill_adopted(void) {
  find_members(1);
  for (int at = 0; at < member_count; at++) kill(members[at], SIGKILL);
}

#else
#include <libproc.h>
#include <mach/mach_time.h>

#define MAXRSS_UNIT 1LL

static int private_copy(int file) { return file; }

/* macOS cannot adopt orphans, so there a run is its process group. */
static void adopt_orphans(void) {}
static void die_with_parent(void) {}
static void kill_adopted(void) {}
static long long queued_us(void) { return 0; }

static usage sample_tree(pid_t child, int tick) {
  (void)tick;
  mach_timebase_info_data_t scale;
  mach_timebase_info(&scale);
  member_count = proc_listpids(PROC_PGRP_ONLY, child, members, sizeof members) / (int)sizeof members[0];
  usage total = {0, 0};
  for (int at = 0; at < member_count; at++) {
    struct proc_taskinfo task;
    if (proc_pidinfo(members[at], PROC_PIDTASKINFO, 0, &task, sizeof task) != (int)sizeof task) continue;
    total.cpu_us += (task.pti_total_user + task.pti_total_system) * scale.numer / scale.denom / 1000;
    total.rss_bytes += task.pti_resident_size;
  }
  return total;
}
#endif
