/* What a "reef frame" comment calls in a replay. It comes before the user's code, so it brings in as few names as it can. */
#include <stdio.h>

/* Standard error has no buffer, and a write for each cell would be slow. */
static char reef_buffer[1 << 16];
static size_t reef_used;

static inline void reef_flush(void) {
  fwrite(reef_buffer, 1, reef_used, stderr);
  fflush(stderr);
  reef_used = 0;
}
static inline void reef_put(char letter) {
  if (reef_used == sizeof reef_buffer) reef_flush();
  reef_buffer[reef_used++] = letter;
}
static inline void reef_text(const char *text) {
  while (*text) reef_put(*text++);
}
static inline void reef_end(void) {
  reef_text("#end\n");
  reef_flush();
}
static inline void reef_integer(long long number) {
  char digits[24];
  snprintf(digits, sizeof digits, "%lld", number);
  reef_text(digits);
}
static inline void reef_real(double number) {
  char digits[32];
  snprintf(digits, sizeof digits, "%g", number);
  reef_text(digits);
}
/* A char that is no letter holds a small number. */
static inline void reef_letter(char letter) {
  if (letter < ' ' || letter > '~') reef_integer(letter);
  else reef_put(letter == ' ' ? '_' : letter);
}
static inline void reef_word(const char *word) {
  if (!*word) reef_put('_');
  for (; *word; word++) reef_put((unsigned char)*word <= ' ' ? '_' : *word);
}

#ifdef __cplusplus
inline void reef_value(char letter) { reef_letter(letter); }
inline void reef_value(const char *word) { reef_word(word); }
inline void reef_value(float number) { reef_real(number); }
inline void reef_value(double number) { reef_real(number); }
inline void reef_value(long double number) { reef_real((double)number); }
template <class T> void reef_value(const T &value);

/* Of the overloads that take a reef_rank, the highest that fits the type is called. */
template <int N> struct reef_rank : reef_rank<N - 1> {};
template <> struct reef_rank<0> {};

template <class T> auto reef_show(const T &word, reef_rank<3>) -> decltype(void(word.c_str())) { reef_word(word.c_str()); }
template <class T> auto reef_show(const T &pair, reef_rank<2>) -> decltype(void(pair.second)) {
  reef_value(pair.first);
  reef_put(':');
  reef_value(pair.second);
}
template <class T> auto reef_show(const T &items, reef_rank<1>) -> decltype(void(items.begin())) {
  long long count = 0;
  for (const auto &item : items) {
    if (count++) reef_put('+');
    reef_value(item);
  }
  if (count == 0) reef_put('.');
}
template <class T> void reef_show(const T &number, reef_rank<0>) { reef_integer(static_cast<long long>(number)); }
template <class T> void reef_value(const T &value) { reef_show(value, reef_rank<3>()); }

/* A range stops where its array or container does. A pointer has no known end. */
template <class T, size_t N> long long reef_within(const T (&)[N], long long end, reef_rank<1>) {
  return end < (long long)N ? end : (long long)N;
}
template <class T> auto reef_within(const T &line, long long end, reef_rank<1>) -> decltype((long long)line.size()) {
  return end < (long long)line.size() ? end : (long long)line.size();
}
template <class T> long long reef_within(const T &, long long end, reef_rank<0>) { return end; }

template <class T> void reef_row(const T &row, long long left, long long right) {
  for (long long col = left; col < reef_within(row, right, reef_rank<1>()); col++) {
    reef_value(row[col]);
    reef_put(' ');
  }
  reef_put('\n');
}
template <class T> void reef_row(const T &row) { reef_row(row, 0, (long long)row.size()); }
template <class T, size_t N> void reef_row(const T (&row)[N]) { reef_row(row, 0, N); }
template <size_t N> void reef_row(const char (&row)[N]) {
  size_t length = 0;
  while (length < N && row[length]) length++;
  reef_row(row, 0, length);
}
template <class T> void reef_board(const T &rows) {
  for (const auto &row : rows) reef_row(row);
}
template <class T> void reef_board(const T &rows, long long top, long long bottom, long long left, long long right) {
  for (long long row = top; row < reef_within(rows, bottom, reef_rank<1>()); row++) reef_row(rows[row], left, right);
}
#else
typedef long long reef_index;
#define reef_value(value) \
  _Generic((value), char: reef_letter, char *: reef_word, const char *: reef_word, float: reef_real, double: reef_real, default: reef_integer)(value)
#define reef_board(rows, top, bottom, left, right) \
  for (reef_index reef_r = top; reef_r < bottom; reef_r++, reef_put('\n')) \
    for (reef_index reef_c = left; reef_c < right; reef_c++, reef_put(' ')) reef_value(rows[reef_r][reef_c])
#endif
