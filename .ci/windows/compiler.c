/*
 * Stands in for gcc.exe and g++.exe under Wine, which has neither. It leaves its folder and its arguments in a file
 * beside itself, where windows.test.ts runs the cross compiler on them, and passes on what that said.
 */
#include <windows.h>

#include <stdio.h>

int main(void) {
  int count;
  wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count), self[1024], folder[1024], draft[1100], path[1100];
  GetModuleFileNameW(NULL, self, 1024);
  GetCurrentDirectoryW(1024, folder);
  _snwprintf(draft, 1100, L"%ls.%lu.draft", self, GetCurrentProcessId());
  FILE *request = _wfopen(draft, L"wb");
  words[0] = folder;
  for (int at = 0; at < count; at++) fwrite(words[at], sizeof(wchar_t), wcslen(words[at]) + 1, request);
  fclose(request);
  _snwprintf(path, 1100, L"%ls.%lu.request", self, GetCurrentProcessId());
  MoveFileW(draft, path);

  _snwprintf(path, 1100, L"%ls.%lu.reply", self, GetCurrentProcessId());
  FILE *reply;
  for (int waits = 0; !(reply = _wfopen(path, L"rb")); waits++, Sleep(10)) {
    if (waits > 10000) return 3;
  }
  int code = fgetc(reply);
  for (int next; (next = fgetc(reply)) != EOF;) fputc(next, code == 0 ? stdout : stderr);
  fclose(reply);
  DeleteFileW(path);
  return code;
}
