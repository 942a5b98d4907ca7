import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * A server of warm runs (see runner/src/warm-server.ts). Each run loads the program's classes anew, which gives it fresh
 * static state. The arguments are the folder of those classes and the main one's name.
 */
public class ReefServer {
  private static final int ERROR_BYTES = 4096;
  private static final int OUTPUT_BYTES = 32 << 20;
  /** By a constant's tag. Text, which is 1, has its length in it. */
  private static final int[] CONSTANT_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
  /** The order of these collections is drawn once for each JVM, so a program that makes one needs real processes. */
  private static final String SALTED = "java/util/(Set|Map)\\.(of|ofEntries|copyOf)|.*/Collectors\\.toUnmodifiable(Set|Map)";
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static volatile Integer exitCode;
  private static volatile boolean failed;

  /** What the program's calls of System.exit are turned into. Nothing that it prints from then on counts. */
  public static void exit(int code) {
    if (exitCode == null) exitCode = code & 255;
    throw new Error("exit");
  }

  private static class Capture extends ByteArrayOutputStream {
    @Override public synchronized void write(int value) { write(new byte[] {(byte) value}, 0, 1); }

    @Override public synchronized void write(byte[] bytes, int start, int length) {
      if (count > OUTPUT_BYTES) Runtime.getRuntime().halt(1);
      if (exitCode == null) super.write(bytes, start, length);
    }
  }

  private static class FreshLoader extends ClassLoader {
    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) throw new ClassNotFoundException(name);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  public static void main(String[] settings) throws Exception {
    Path folder = Paths.get(settings[0]);
    for (Path file : (Iterable<Path>) Files.walk(folder)::iterator) {
      String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
      if (name.endsWith(".class")) classes.put(name.substring(0, name.length() - 6), withOwnExit(Files.readAllBytes(file)));
    }
    DataInputStream requests = new DataInputStream(System.in);
    OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    ThreadGroup group = new ThreadGroup("main") {
      @Override public void uncaughtException(Thread thread, Throwable error) {
        if (error instanceof OutOfMemoryError) failed = true;
        super.uncaughtException(thread, error);
      }
    };
    for (;;) {
      byte[] words = new byte[nextNumber(requests)], input = new byte[nextNumber(requests)];
      requests.readFully(words);
      requests.readFully(input);
      String[] split = new String(words, StandardCharsets.UTF_8).split("\0", -1);
      Capture output = new Capture(), errors = new Capture();
      System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
      // As in a real process, a byte from write(int) waits in a buffer that nothing flushes at the end.
      System.setOut(new PrintStream(new BufferedOutputStream(output), true, "UTF-8"));
      System.setErr(new PrintStream(errors, true, "UTF-8"));
      long began = System.nanoTime();
      int code = run(group, settings[1], Arrays.copyOf(split, split.length - 1));
      int errorBytes = Math.min(errors.size(), ERROR_BYTES);
      replies.write((code + " " + (System.nanoTime() - began) / 1000 + " 0 " + output.size() + " " + errorBytes + "\n").getBytes());
      output.writeTo(replies);
      replies.write(errors.toByteArray(), 0, errorBytes);
      replies.flush();
    }
  }

  private static int run(ThreadGroup group, String mainClass, String[] arguments) throws Exception {
    exitCode = null;
    failed = false;
    Thread main = new Thread(group, () -> {
      try {
        Method method = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
        method.setAccessible(true);
        method.invoke(null, (Object) arguments);
      } catch (Throwable error) {
        failed = true;
        (error.getCause() == null ? error : error.getCause()).printStackTrace();
      }
    }, "main");
    main.start();
    main.join();
    for (Thread[] other = new Thread[1]; group.enumerate(other) > 0; ) {
      other[0].join(20);
      // A process would have ended this thread, and here it would live on into the next run.
      if (other[0].isAlive() && (exitCode != null || other[0].isDaemon())) Runtime.getRuntime().halt(1);
    }
    return exitCode != null ? exitCode : failed ? 1 : 0;
  }

  private static int nextNumber(InputStream requests) throws IOException {
    int number = 0;
    for (int digit; (digit = requests.read()) != ' ' && digit != '\n'; number = 10 * number + digit - '0') {
      if (digit < 0) Runtime.getRuntime().halt(0);
    }
    return number;
  }

  /** Adds this class to a class file's constants, and points the reference to System.exit at it. */
  private static byte[] withOwnExit(byte[] bytes) throws IOException {
    java.nio.ByteBuffer file = java.nio.ByteBuffer.wrap(bytes);
    int count = file.getChar(8), end = 10;
    int[] starts = new int[count];
    for (int entry = 1; entry < count; entry++) {
      int tag = bytes[starts[entry] = end];
      end += 1 + (tag == 1 ? 2 + file.getChar(end + 1) : CONSTANT_BYTES[tag]);
      if (tag == 5 || tag == 6) entry++;
    }
    for (int start : starts) {
      if (start == 0 || bytes[start] != 10 && bytes[start] != 11) continue;
      String[] names = new String[2];
      for (int side = 0; side < 2; side++) {
        int text = starts[file.getChar(starts[file.getChar(start + 1 + 2 * side)] + 1)];
        names[side] = new String(bytes, text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
      }
      if ((names[0] + "." + names[1]).matches(SALTED)) Runtime.getRuntime().halt(1);
      if (names[0].equals("java/lang/System") && names[1].equals("exit")) file.putChar(start + 1, (char) (count + 1));
    }
    file.putChar(8, (char) (count + 2));
    ByteArrayOutputStream patched = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(patched);
    out.write(bytes, 0, end);
    out.writeByte(1);
    out.writeUTF("ReefServer");
    out.writeByte(7);
    out.writeShort(count);
    out.write(bytes, end, bytes.length - end);
    return patched.toByteArray();
  }
}
