/*
 * supervisor.c for Windows, with the same requests and replies. Each run is a job object, which counts the whole tree's
 * CPU time, and ends it when the run or this process ends. Standard error goes to its file whole.
 */
#define PSAPI_VERSION 2
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#define TICK_MS 4
#define MAX_MEMBERS 256
#define MOST_ERROR_BYTES (1LL << 30)

typedef struct {
  long long cpu_us, wall_us, memory_bytes, output_bytes;
  wchar_t *input, *output, *folder;
} request;

typedef struct {
  long long cpu_us, rss_bytes;
} usage;

static wchar_t command[32768], environment[65536];

/* Requests */

static wchar_t *read_field(void) {
  static char bytes[1 << 17];
  int length = 0;
  for (int next; (next = getchar()) != 0; bytes[length++] = next) {
    if (next == EOF || length == sizeof bytes) exit(0);
  }
  wchar_t *field = calloc(length + 1, sizeof *field);
  MultiByteToWideChar(CP_UTF8, 0, bytes, length, field, length);
  return field;
}

static long long read_number(void) {
  wchar_t *field = read_field();
  long long number = _wtoi64(field);
  free(field);
  return number;
}

/* As the C runtime will take it apart: backslashes double only before a quote. */
static wchar_t *append_quoted(wchar_t *end, const wchar_t *word) {
  *end++ = L'"';
  for (int slashes = 0;; word++) {
    if (*word == L'"' || *word == 0) {
      for (int extra = slashes + (*word != 0); extra > 0; extra--) *end++ = L'\\';
    }
    if (*word == 0) break;
    slashes = *word == L'\\' ? slashes + 1 : 0;
    *end++ = *word;
  }
  *end++ = L'"';
  *end++ = L' ';
  return end;
}

/* Joins a list into `text`: the words of a command, or the variables of an environment. */
static void read_list(wchar_t *text, size_t capacity, int is_command) {
  wchar_t *end = text;
  for (long long left = read_number(); left > 0; left--) {
    wchar_t *word = read_field();
    if (end + 2 * wcslen(word) + 5 > text + capacity) exit(2);
    end = is_command ? append_quoted(end, word) : wcscpy(end, word) + wcslen(word) + 1;
    free(word);
  }
  end[0] = end[1] = 0;
}

static void read_request(request *run) {
  run->input = read_field();
  run->output = read_field();
  run->folder = read_field();
  run->cpu_us = read_number();
  run->wall_us = read_number();
  run->memory_bytes = read_number();
  run->output_bytes = read_number();
  /* The stack is fixed when a program is linked, and the harness cuts standard error short itself. */
  read_number();
  read_number();
  read_list(command, ARRAYSIZE(command), 1);
  read_list(environment, ARRAYSIZE(environment), 0);
}

/* Running */

static long long now_us(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (long long)(1e6 * count.QuadPart / rate.QuadPart);
}

static long long size_of(HANDLE file) {
  LARGE_INTEGER size;
  return GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size) ? size.QuadPart : 0;
}

static HANDLE open_stream(const wchar_t *path, int is_written, int inherited) {
  SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
  if (!*path) {
    HANDLE given = (HANDLE)_get_osfhandle(inherited);
    SetHandleInformation(given, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return given;
  }
  DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  DWORD access = GENERIC_READ | (is_written ? GENERIC_WRITE : 0);
  return CreateFileW(path, access, sharing, &inheritable, is_written ? CREATE_ALWAYS : OPEN_EXISTING, 0, NULL);
}

static void remove_tree(const wchar_t *path) {
  static const size_t capacity = 4096;
  if (RemoveDirectoryW(path) || DeleteFileW(path) || wcslen(path) + MAX_PATH + 2 > capacity) return;
  wchar_t *inner = malloc(capacity * sizeof *inner);
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(wcscat(wcscpy(inner, path), L"\\*"), &entry);
  for (int more = listing != INVALID_HANDLE_VALUE; more; more = FindNextFileW(listing, &entry)) {
    if (wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0) continue;
    wcscpy(inner + wcslen(path) + 1, entry.cFileName);
    remove_tree(inner);
  }
  FindClose(listing);
  free(inner);
  RemoveDirectoryW(path);
}

static void raise_to(long long *most, long long value) {
  if (value > *most) *most = value;
}

static void sample(HANDLE job, const PROCESS_INFORMATION *child, usage *total) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts;
  if (QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &accounts, sizeof accounts, NULL)) {
    raise_to(&total->cpu_us, (accounts.TotalUserTime.QuadPart + accounts.TotalKernelTime.QuadPart) / 10);
  }
  /* Wine keeps no accounts for a job, but does for a thread. */
  union { FILETIME time; long long ticks; } created, ended, kernel, user;
  if (GetThreadTimes(child->hThread, &created.time, &ended.time, &kernel.time, &user.time)) {
    raise_to(&total->cpu_us, (kernel.ticks + user.ticks) / 10);
  }
  PROCESS_MEMORY_COUNTERS memory;
  if (GetProcessMemoryInfo(child->hProcess, &memory, sizeof memory)) raise_to(&total->rss_bytes, memory.PeakWorkingSetSize);
  struct { JOBOBJECT_BASIC_PROCESS_ID_LIST list; ULONG_PTR room[MAX_MEMBERS]; } members;
  if (!QueryInformationJobObject(job, JobObjectBasicProcessIdList, &members, sizeof members, NULL)) return;
  long long together = 0;
  for (DWORD at = 0; members.list.NumberOfProcessIdsInList > 1 && at < members.list.NumberOfProcessIdsInList; at++) {
    HANDLE member = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, (&members.list.ProcessIdList[0])[at]);
    if (member && GetProcessMemoryInfo(member, &memory, sizeof memory)) together += memory.WorkingSetSize;
    if (member) CloseHandle(member);
  }
  raise_to(&total->rss_bytes, together);
}

static const char *passed_limit(const request *run, const STARTUPINFOW *streams, const usage *total) {
  if (total->rss_bytes > run->memory_bytes) return "memory";
  if (size_of(streams->hStdOutput) > run->output_bytes || size_of(streams->hStdError) > MOST_ERROR_BYTES) return "output";
  return total->cpu_us > run->cpu_us ? "cpu" : NULL;
}

static void serve(const request *run, const wchar_t *work_folder, const wchar_t *stderr_path) {
  STARTUPINFOW streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES};
  streams.hStdInput = open_stream(run->input, 0, 3);
  streams.hStdOutput = open_stream(run->output, 1, 4);
  streams.hStdError = open_stream(stderr_path, 1, -1);
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  CreateDirectoryW(work_folder, NULL);

  PROCESS_INFORMATION child = {0};
  DWORD code = 0, flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT;
  int is_started = streams.hStdInput != INVALID_HANDLE_VALUE && streams.hStdOutput != INVALID_HANDLE_VALUE &&
                   CreateProcessW(NULL, command, NULL, NULL, TRUE, flags, environment, *run->folder ? run->folder : work_folder, &streams, &child) &&
                   AssignProcessToJobObject(job, child.hProcess);
  if (!is_started) code = GetLastError();
  /* The other side of a pipe must see it end with the program. */
  CloseHandle(streams.hStdInput);
  if (!*run->output) CloseHandle(streams.hStdOutput), streams.hStdOutput = INVALID_HANDLE_VALUE;

  usage total = {0, 0};
  const char *exceeded = NULL;
  long long began = now_us(), wall_us = 0;
  if (is_started) ResumeThread(child.hThread);
  for (int is_running = is_started; is_running && !exceeded;) {
    is_running = WaitForSingleObject(child.hProcess, TICK_MS) == WAIT_TIMEOUT;
    wall_us = now_us() - began;
    sample(job, &child, &total);
    exceeded = passed_limit(run, &streams, &total);
    if (!exceeded && is_running && wall_us > run->wall_us) exceeded = "wall";
  }
  TerminateJobObject(job, 1);
  if (child.hProcess) {
    TerminateProcess(child.hProcess, 1);
    WaitForSingleObject(child.hProcess, 5000);
    if (is_started) GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
  }
  long long error_bytes = size_of(streams.hStdError);
  if (*run->output) CloseHandle(streams.hStdOutput);
  CloseHandle(streams.hStdError);
  CloseHandle(job);
  remove_tree(work_folder);
  printf("%s %lu %s %.0f %.0f %.0f %.0f\n", is_started ? "exit" : "error", code, exceeded ? exceeded : "none", (double)total.cpu_us,
         (double)wall_us, (double)total.rss_bytes, (double)error_bytes);
  fflush(stdout);
}

int main(void) {
  int count;
  wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
  if (count != 4) return 2;
  _setmode(0, _O_BINARY);
  _setmode(1, _O_BINARY);
  SetHandleInformation(GetStdHandle(STD_INPUT_HANDLE), HANDLE_FLAG_INHERIT, 0);
  SetHandleInformation(GetStdHandle(STD_OUTPUT_HANDLE), HANDLE_FLAG_INHERIT, 0);
  /* Runs inherit both: a crash opens no dialog, and Ctrl-C is the harness's to act on. */
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetConsoleCtrlHandler(NULL, TRUE);
  for (request run;;) {
    read_request(&run);
    serve(&run, words[1], words[2]);
    free(run.input);
    free(run.output);
    free(run.folder);
  }
}
