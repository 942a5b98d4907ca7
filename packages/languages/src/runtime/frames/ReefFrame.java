/** What a "reef frame" comment calls in a replay. It follows the user's classes, so it can import nothing. */
final class ReefFrame {
  private static final java.lang.StringBuilder frame = new java.lang.StringBuilder();

  static void text(String text) {
    frame.append(text);
  }

  static void value(Object value) {
    frame.append(isSequence(value) ? cell(value) : String.valueOf(value).replaceAll("[\\r\\n]+", " "));
  }

  static void board(Object rows) {
    board(rows, 0, Long.MAX_VALUE, 0, Long.MAX_VALUE);
  }

  static void board(Object rows, long top, long bottom, long left, long right) {
    for (Object row : items(rows, top, bottom)) {
      if (row != null) for (Object cell : items(row, left, right)) frame.append(cell(cell)).append(' ');
      frame.append('\n');
    }
  }

  static void end() {
    byte[] bytes = frame.append("#end\n").toString().getBytes(java.nio.charset.StandardCharsets.UTF_8);
    System.err.write(bytes, 0, bytes.length);
    System.err.flush();
    frame.setLength(0);
  }

  private static boolean isSequence(Object value) {
    return value instanceof Iterable || value != null && value.getClass().isArray();
  }

  private static String cell(Object cell) {
    if (cell == null) return ".";
    if (cell instanceof Boolean) return (Boolean) cell ? "1" : "0";
    if (cell instanceof Character && (Character) cell < ' ') return String.valueOf((int) (Character) cell);
    if (isSequence(cell)) {
      java.util.StringJoiner joined = new java.util.StringJoiner("+").setEmptyValue(".");
      for (Object item : items(cell, 0, Long.MAX_VALUE)) joined.add(cell(item));
      return joined.toString();
    }
    String text = cell.toString();
    return text.isEmpty() ? "_" : cell instanceof Number ? text : text.replaceAll("\\s", "_");
  }

  private static java.util.List<Object> items(Object line, long first, long end) {
    java.util.List<Object> all = new java.util.ArrayList<>();
    if (line instanceof CharSequence) for (char letter : line.toString().toCharArray()) all.add(letter);
    else if (line instanceof Iterable) for (Object item : (Iterable<?>) line) all.add(item);
    else if (isSequence(line))
      for (int at = 0; at < java.lang.reflect.Array.getLength(line); at++) all.add(java.lang.reflect.Array.get(line, at));
    else throw new IllegalArgumentException("the board of a \"reef frame\" must hold rows, but Reef found " + line);
    int to = (int) Math.max(0, Math.min(end, all.size()));
    return all.subList((int) Math.max(0, Math.min(first, to)), to);
  }
}
