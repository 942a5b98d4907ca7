import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Arrays;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** "FOLDER LIMIT_MS CLASS" runs the class under Flight Recorder, and "FOLDER" prints what that has recorded. */
public class ReefSampler {
  private static final Duration INTERVAL = Duration.ofMillis(2);
  private static final long PAUSE_INTERVAL_MS = 20;

  public static void main(String[] words) throws Throwable {
    Path folder = Paths.get(words[0]);
    if (words.length == 1) print(folder.resolve("samples.jfr"));
    else record(folder, Long.parseLong(words[1]), words[2], Arrays.copyOfRange(words, 3, words.length));
  }

  private static void record(Path folder, long limitMs, String mainClass, String[] arguments) throws Throwable {
    Recording recording = new Recording();
    recording.enable("jdk.ExecutionSample").withPeriod(INTERVAL);
    recording.enable("jdk.NativeMethodSample").withPeriod(INTERVAL);
    recording.setDestination(folder.resolve("samples.jfr"));
    recording.setDumpOnExit(true);
    recording.start();
    Thread timer = new Thread(() -> watch(folder, limitMs));
    timer.setDaemon(true);
    timer.start();
    Method main = Class.forName(mainClass).getDeclaredMethod("main", String[].class);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) arguments);
    } catch (InvocationTargetException error) {
      throw error.getCause();
    }
  }

  /** Flight Recorder drops a sample in a routine such as arraycopy. So this also takes slower ones of its own. */
  private static void watch(Path folder, long limitMs) {
    long end = System.currentTimeMillis() + limitMs;
    try (OutputStream output = Files.newOutputStream(folder.resolve("pauses.txt"))) {
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      while (System.currentTimeMillis() < end) {
        Thread.sleep(PAUSE_INTERVAL_MS);
        for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds(), 24)) {
          if (thread == null || thread.getThreadState() != Thread.State.RUNNABLE) continue;
          StringBuilder text = new StringBuilder().append(System.currentTimeMillis());
          for (StackTraceElement frame : thread.getStackTrace()) add(text, frame.getClassName(), frame.getLineNumber());
          output.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
      }
      Files.createFile(folder.resolve("stopped"));
    } catch (IOException | InterruptedException error) {
      error.printStackTrace();
    }
    System.exit(0);
  }

  private static void add(StringBuilder text, String className, int line) {
    if (!className.startsWith("java.") && !className.startsWith("jdk.") && !className.startsWith("sun."))
      text.append(' ').append(className).append(':').append(line);
  }

  /** A line for each sample: its time in ms, and then "CLASS:LINE" for each frame outside the JDK, innermost first. */
  private static void print(Path path) throws Exception {
    StringBuilder text = new StringBuilder();
    try (RecordingFile file = new RecordingFile(path)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        if (event.getStackTrace() == null) continue;
        text.append(event.getStartTime().toEpochMilli());
        for (RecordedFrame frame : event.getStackTrace().getFrames())
          add(text, frame.getMethod().getType().getName(), frame.getLineNumber());
        text.append('\n');
      }
    }
    System.out.print(text);
  }
}
