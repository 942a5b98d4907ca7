/** For a program that holds many edits (see harness/src/edits/switched-source.ts). It is added to the end of the source. */
class ReefEdit {
  static int number;
  private static long steps, printed, end = Long.MAX_VALUE;
  private static final java.util.BitSet seen = new java.util.BitSet();

  static void start(String[] words) {
    number = Integer.parseInt(words[0]);
    end = System.currentTimeMillis() + Long.parseLong(words[1]);
    if (number >= 0) return;
    System.setOut(new java.io.PrintStream(new java.io.FilterOutputStream(System.out) {
      @Override public void write(int value) throws java.io.IOException {
        printed++;
        out.write(value);
      }
    }, true));
  }

  static boolean reach(int line, int first, int last) {
    if (++steps % 1024 == 0 && System.currentTimeMillis() > end) throw new Error("out of time");
    if (number < 0 && (steps <= 20000 || !seen.get(line))) {
      seen.set(line);
      System.err.println("\n#reef " + steps + " " + line + " " + printed);
    }
    return number >= first && number <= last;
  }
}
